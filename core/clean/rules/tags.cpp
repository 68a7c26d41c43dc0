#include "core/clean/lines.h"
#include "core/clean/pass.h"
#include "core/read/inline_marks.h"
#include "core/text/pattern.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <memory>

#include <gumbo.h>

namespace chunkscope::cleaning {

namespace {

/// Group 1 is a closing tag's slash, 2 the name, 3 the attributes and 4 an entity. An attribute needs a value or must
/// be one of HTML's switches, which tells a tag from "a <b and c> d".
constexpr std::string_view markupPattern =
    R"(<(/?)([A-Za-z][A-Za-z0-9:-]{0,30})((?:\s{1,200}+(?:[A-Za-z_:@][\w:.-]{0,60}+\s?=\s?(?:"[^"<]*+"|'[^'<]*+'|)"
    R"([^\s"'<>]++)|(?i:async|defer|checked|selected|disabled|hidden|open|controls|autoplay|loop|muted|required|)"
    R"(readonly|multiple|nowrap|noshade|allowfullscreen|itemscope|download|alt|data-[\w-]++))){0,60}+\s{0,200}+/?)>)"
    R"(|(&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});)|<!--|<(?i:!doctype|\?xml)\s[^<>]{0,300}>)";

constexpr std::string_view neverClosed = " br hr wbr p li tr td th dt dd html head body ";
constexpr std::string_view paragraphs = " p h1 h2 h3 h4 h5 h6 blockquote pre table ul ol dl hr section article header"
                                        " footer nav aside main figure form title ";
constexpr std::string_view lines = " br div li tr dt dd caption figcaption option summary address ";
constexpr std::string_view cells = " td th ";
/// The most bytes of an exponent or a footnote's mark, with the link around it.
constexpr std::size_t longestRaised = 300;

/// By the HTML parser, which has the standard's table. The entity itself if there is none of that name.
std::string characterFor(std::string_view entity) {
    const std::string page = "<body>" + std::string(entity);
    const auto destroy = [](GumboOutput* output) { gumbo_destroy_output(&kGumboDefaultOptions, output); };
    const std::unique_ptr<GumboOutput, decltype(destroy)> output(gumbo_parse(page.c_str()), destroy);
    const GumboNode* node = output->root;
    while (node->type == GUMBO_NODE_ELEMENT && node->v.element.children.length > 0)
        node = static_cast<const GumboNode*>(node->v.element.children.data[node->v.element.children.length - 1]);
    const std::string text = node->type == GUMBO_NODE_ELEMENT ? "" : validUtf8(node->v.text.text);
    // The parser also reads "&notes;" as "&not" and "es;".
    return text.empty() || (text.size() > 1 && text.ends_with(';')) ? std::string(entity) : text;
}

/// A short piece of HTML without its tags, and with its entities decoded.
std::string wordsIn(std::string_view html) {
    static const Pattern markup(markupPattern);
    const Work work;
    std::string words;
    std::size_t copied = 0;
    for (Matches matches(markup, html, work); matches.next(); copied = matches.span().end) {
        words += Span{copied, matches.span().start}.of(html);
        words += matches.span(4).empty() ? "" : characterFor(matches.span().of(html));
    }
    return words.append(html.substr(copied));
}

class Stripper {
public:
    explicit Stripper(Pass& pass) : pass_(pass), text_(pass.text), inlineCode_(pass.text) {}

    void run() {
        static const Pattern markup(markupPattern);
        for (Matches matches(markup, text_, pass_.work); matches.next();)
            if (!matches.span(1).empty())
                lastClosing_[asciiLower(matches.span(2).of(text_))] = matches.span().start;

        for (const Span stretch : pass_.prose()) {
            text_ = pass_.text.substr(0, stretch.end);
            unclosed_.clear();
            Matches matches(markup, text_, pass_.work);
            for (matches.resumeAt(stretch.start); matches.next();) {
                const Span span = matches.span();
                if (inlineCode_.holds(span.start))
                    continue;
                if (!matches.span(4).empty())
                    decode(span);
                else if (!matches.span(2).empty())
                    removeTag(span, matches.span(2).of(text_), !matches.span(1).empty() || !matches.span(3).empty());
                else if (const std::size_t end = span.of(text_) == "<!--" ? endOf("-->", span.end) : span.end; end > 0)
                    pass_.propose({span.start, end}, "", "An HTML comment or declaration");
                matches.resumeAt(std::max(span.end, pass_.edited()));
            }
        }
    }

private:
    /// The end of the next `closer`, or 0. A search that failed is not made again.
    std::size_t endOf(const std::string& closer, std::size_t from) {
        const std::size_t at = unclosed_.contains(closer) ? std::string_view::npos : text_.find(closer, from);
        if (at != std::string_view::npos)
            return at + closer.size();
        unclosed_.insert(closer);
        return 0;
    }

    void decode(Span entity) {
        const auto [known, isNew] = characters_.try_emplace(entity.of(text_));
        if (isNew)
            known->second = characterFor(entity.of(text_));
        pass_.propose(entity, known->second, "An HTML entity");
    }

    /// A bare name in angle brackets, such as <input> or List<Table>, is a tag only if it is closed later.
    void removeTag(Span tag, std::string_view written, bool isMoreThanName) {
        const std::string name = asciiLower(written);
        const auto closing = lastClosing_.find(name);
        const bool isClosed = closing != lastClosing_.end() && closing->second >= tag.start;
        const bool isKnown = gumbo_tag_enum(name.c_str()) != GUMBO_TAG_UNKNOWN;
        const bool isCustom = name.find_first_of(":-") != std::string::npos && closing != lastClosing_.end();
        const bool isTypeArgument =
            written.size() == 1 && written != name && isLetterOrMark(pointBefore(text_, tag.start));
        const bool actsAsTag = isMoreThanName || isClosed || (isListed(name, neverClosed) && !isTypeArgument);
        if ((!isKnown && !isCustom) || !actsAsTag)
            return;
        if ((name == "script" || name == "style") && text_[tag.start + 1] != '/')
            tag.end = std::max(tag.end, endOf("</" + std::string(written) + ">", tag.end));
        if (!keepMeaning(tag, name))
            pass_.propose(tag, separatorFor(tag, name), "An HTML tag");
    }

    /// Some tags change what the words say, and are written as readers write them: 10<sup>3</sup> is not 103.
    bool keepMeaning(Span tag, std::string_view name) {
        constexpr std::string_view reason = "An HTML tag that carries meaning";
        if (isListed(name, " del s strike "))
            return pass_.propose(tag, "~~", reason);
        const std::string_view written = tag.of(text_);
        if (name == "input" && written.find("checkbox") != std::string_view::npos)
            return pass_.propose(tag, checkBox(written.find(" checked") != std::string_view::npos), reason);
        if ((name != "sup" && name != "sub") || written[1] == '/')
            return false;
        const std::string closer = "</" + std::string(written.substr(1, name.size())) + ">";
        const std::size_t size = text_.substr(tag.end, longestRaised).find(closer);
        if (size == std::string_view::npos)
            return false;
        const std::string words = wordsIn(text_.substr(tag.end, size));
        return pass_.propose({tag.start, tag.end + size + closer.size()},
                             name == "sup" ? raised(words) : lowered(words), reason);
    }

    /// What keeps apart the words on the tag's two sides, beyond the white space and the tags that are there.
    std::string separatorFor(Span tag, std::string_view name) {
        const std::size_t wordsEnd = skipBackWhile(text_, tag.start, isSpace);
        if (wordsEnd > lastTagEnd_)
            lineEnds_ = 0;
        lineEnds_ += countLineEnds(Span{wordsEnd, tag.start}.of(text_));
        const bool atStart = wordsEnd == 0 || (wordsEnd == lastTagEnd_ && atStart_);
        atStart_ = atStart;
        lastTagEnd_ = tag.end;
        const std::size_t next = skipWhile(text_, tag.end, isSpace);
        const std::size_t present = lineEnds_ + countLineEnds(Span{tag.end, next}.of(text_));
        std::size_t wanted = isListed(name, paragraphs) ? 2 : isListed(name, lines) ? 1 : 0;
        if (name == "br" && lineEnds_ > 0 && wordsEnd == tag.start)
            wanted = 2;
        if (atStart || next == pass_.text.size() || (wanted > 0 && present >= wanted))
            return "";
        if (wanted == 0)
            return isListed(name, cells) && present == 0 && text_[tag.start + 1] != '/' ? "\t" : "";
        if (inRow(tag.start))
            return " ";
        lineEnds_ += wanted - present;
        return wanted - present == 2 ? "\n\n" : "\n";
    }

    /// A row of a Markdown table must stay one line.
    bool inRow(std::size_t offset) const {
        const auto& blocks = pass_.document.blocks;
        const auto after = std::partition_point(blocks.begin(), blocks.end(),
                                                [&](const Block& block) { return block.span.start <= offset; });
        return after != blocks.begin() && after[-1].kind == BlockKind::Row && after[-1].span.contains(offset);
    }

    Pass& pass_;
    std::string_view text_;
    InlineCode inlineCode_;
    std::map<std::string, std::size_t> lastClosing_;
    std::set<std::string> unclosed_;
    std::map<std::string_view, std::string> characters_;
    std::size_t lastTagEnd_ = 0;
    /// Since the last words.
    std::size_t lineEnds_ = 0;
    bool atStart_ = true;
};

} // namespace

void tags(Pass& pass) {
    // A page's own markup is gone by now. Tags that it shows are its content.
    if (pass.document.format != "html")
        Stripper(pass).run();
}

} // namespace chunkscope::cleaning
