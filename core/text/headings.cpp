#include "core/base/utf8.h"
#include "core/text/document.h"
#include "core/text/letters.h"
#include "core/text/lines.h"
#include "core/text/pattern.h"

#include <cmark-gfm.h>

#include <algorithm>
#include <memory>
#include <new>

namespace chunkscope {

namespace {

/// A longer "heading" is a fault of the file, and not worth parsing.
constexpr std::size_t longestParsedHeading = 4096;

/// An underline or overline: one punctuation mark, repeated.
bool isRule(std::string_view line) {
    return !line.empty() && line[0] > ' ' && line[0] <= '~' && !isAsciiAlphanumeric(line[0]) &&
           line.find_first_not_of(line[0]) == std::string_view::npos;
}

std::string_view withoutRules(std::string_view text) {
    std::vector<Span> lines;
    forEachLine(text, {0, text.size()}, [&](Span line) { lines.push_back(trimmed(text, line)); });
    if (lines.size() < 2 || !isRule(lines.back().of(text)))
        return text;
    const bool overlined = lines.size() > 2 && isRule(lines.front().of(text));
    return Span{lines[overlined ? 1 : 0].start, lines.back().start}.of(text);
}

std::string_view withoutMarks(std::string_view text) {
    if (!text.starts_with('#') && !text.starts_with('='))
        return text;
    const std::string_view marks = text.starts_with('#') ? "#" : "= ";
    text.remove_prefix(std::min(text.find_first_not_of(marks), text.size()));
    // Closing marks stand apart from the words: "# C#" keeps its name.
    const std::size_t wordsEnd = text.find_last_not_of(marks) + 1;
    return marks != "#" || (wordsEnd > 0 && text[wordsEnd - 1] == ' ') ? text.substr(0, wordsEnd) : text;
}

/// Keeps the group `words` of each match.
std::string replacedByWords(const Pattern& pattern, std::string_view text) {
    std::string result;
    std::size_t done = 0;
    const Work work;
    for (Matches matches(pattern, text, work); matches.next(); done = matches.span().end)
        result.append(Span{done, matches.span().start}.of(text)).append(matches.span(*pattern.group("words")).of(text));
    return result.append(text.substr(done));
}

/// What a reader of the rendered Markdown sees.
std::string renderedWords(std::string_view source) {
    // What CommonMark leaves as text: an id or classes in braces, an MDX comment, a footnote's mark, and a link whose
    // target is defined elsewhere in the file.
    static const Pattern extensions(
        R"(`[^`]*`(*SKIP)(*F)|\s*\{(?::?\s*[#.][^{}]*|/\*.*?\*/)\}\s*$|\[\^[^\]]+\]|\[(?<words>[^\[\]]+)\]\[[^\[\]]*\])");
    const std::string line = "# " + replacedByWords(extensions, source) + " #";
    const std::unique_ptr<cmark_node, void (*)(cmark_node*)> root(
        cmark_parse_document(line.data(), line.size(), CMARK_OPT_DEFAULT), cmark_node_free);
    if (!root)
        throw std::bad_alloc();
    const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(root.get()), cmark_iter_free);
    std::string words;
    std::string pictures;
    int picturesOpen = 0;
    for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
        cmark_node* node = cmark_iter_get_node(walk.get());
        const cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_IMAGE)
            picturesOpen += event == CMARK_EVENT_ENTER ? 1 : -1;
        else if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE)
            (picturesOpen > 0 ? pictures : words) += cmark_node_get_literal(node);
        else if (type == CMARK_NODE_HTML_INLINE && std::string_view(cmark_node_get_literal(node)).starts_with("<br"))
            words += ' ';
    }
    // A badge beside the words is no part of the name, but a logo that stands alone is the name.
    return collapsed(trimmed(words).empty() ? pictures : words);
}

} // namespace

std::string headingSource(const Document& document, const Block& heading) {
    std::string standing;
    std::size_t done = heading.span.start;
    for (auto struck = std::ranges::lower_bound(document.inlineFurniture, done, {}, &Span::start);
         struck != document.inlineFurniture.end() && struck->end <= heading.span.end; done = struck++->end)
        standing.append(Span{done, struck->start}.of(document.text));
    standing.append(Span{done, heading.span.end}.of(document.text));
    const std::string_view unruled = withoutRules(standing);
    return collapsed(unruled.size() < standing.size() ? unruled : withoutMarks(standing));
}

std::string headingText(const Document& document, const Block& heading) {
    std::string source = headingSource(document, heading);
    if (source.size() > longestParsedHeading || source.find_first_of("*_`[<&\\{") == std::string::npos)
        return source;
    if (document.format == "markdown")
        return renderedWords(source);
    if (document.format != "rst" && document.format != "asciidoc")
        return source;
    // Anchors; links; roles, literals and emphasis.
    static const Pattern markup(
        R"(\[\[[^\]]*\]\]|(?|(?:link:|xref:|https?://)[^\s\[]*\[(?<words>[^\]]*)\])"
        R"(|(?::[\w-]+:)?`+(?<words>[^`]+?)(?:\s+<[^<>`]+>)?`+_{0,2}|(?<!\w)\*+(?<words>[^*]+)\*+(?!\w)|(?<!\w)_(?<words>[^_]+)_(?!\w)))");
    return collapsed(replacedByWords(markup, source));
}

} // namespace chunkscope
