#include "core/read/html/html.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/decode.h"
#include "core/read/html/content/furniture.h"
#include "core/read/html/content/roles.h"
#include "core/read/html/content/tallies.h"
#include "core/read/html/parsing/charset.h"
#include "core/read/html/parsing/lean_markup.h"

#include <algorithm>

namespace chunkscope {

namespace {

using namespace html;

/// A bold line with more letters is emphasis, not a heading.
constexpr std::size_t longestBoldHeading = 120;

/// Filings and pages saved by word processors have no heading elements, only lines in bold type.
void promoteBoldLines(std::vector<Passage>& passages) {
    if (std::any_of(passages.begin(), passages.end(), [](const Passage& p) { return p.kind == BlockKind::Heading; }))
        return;
    bool overText = false;
    for (auto line = passages.rbegin(); line != passages.rend(); ++line) {
        if (overText && line->kind == BlockKind::Paragraph && line->boldLetters == line->letters &&
            line->linkLetters == 0 && line->letters <= longestBoldHeading &&
            line->text.find('\n') == std::string::npos) {
            line->kind = BlockKind::Heading;
            line->level = 2; // type says nothing certain of rank
        } else {
            overText = proseIn(*line) > 0;
        }
    }
}

/// Sets what a mail quotes apart from what it says, as a plain-text mail does.
void markQuotations(const Tree& tree, std::vector<Passage>& passages) {
    constexpr std::size_t deepestShown = 8;
    std::vector<std::size_t> depths(tree.size());
    for (NodeId id = 1; id < tree.size(); ++id)
        depths[id] = std::min(depths[tree[id].parent] + (tree[id].name == "blockquote" ? 1 : 0), deepestShown);
    for (Passage& passage : passages) {
        if (passage.kind != BlockKind::Paragraph || depths[passage.node] == 0)
            continue;
        const std::string marks = std::string(depths[passage.node], '>') + ' ';
        std::string quoted = marks;
        for (const char c : trimmed(passage.text))
            quoted.append(1, c).append(c == '\n' ? marks : "");
        passage.text = std::move(quoted);
    }
}

std::string furnitureText(const Passage& passage) {
    std::vector<std::string> lines;
    lines.reserve(passage.rows.size());
    for (const auto& row : passage.rows)
        lines.push_back(collapsed(joined(row, " ")));
    return lines.empty() ? passage.text : joined(lines, "\n");
}

Document written(const std::vector<Passage>& passages) {
    DocumentBuilder builder;
    for (const Passage& passage : passages) {
        if (passage.furniture)
            builder.furniture(furnitureText(passage));
        else if (passage.kind == BlockKind::Heading)
            builder.heading(passage.level, passage.text);
        else if (passage.kind == BlockKind::ListItem)
            builder.listItem(passage.level, passage.marker, passage.text);
        else if (passage.kind == BlockKind::Code)
            builder.code(passage.text, passage.marker);
        else if (passage.kind == BlockKind::Table)
            builder.table(passage.rows);
        else
            builder.paragraph(passage.text);
    }
    return builder.finish();
}

/// The `title` element, or the opening heading where that is the same without the site's name.
std::string titleOf(const Tree& tree, const std::string& heading) {
    for (NodeId id = 0; id + 1 < tree.size(); ++id) {
        if (tree[id].name != "title" || tree[id].end == id + 1)
            continue;
        std::string title = collapsed(tree[id + 1].text);
        const std::string_view rest = std::string_view(title).substr(std::min(heading.size() + 1, title.size()));
        const bool addsSite =
            title.starts_with(heading + ' ') && isOneOf(rest.substr(0, rest.find(' ')), "- | – — · • » ::");
        return title.empty() || addsSite ? heading : title;
    }
    return heading;
}

Document documentOf(std::string_view page, bool isWebPage, const ReadOptions& options, const Work& work) {
    work.report("Reading the page", 0);
    const LeanMarkup lean = leanMarkup(page, options.maxNesting, work);
    const Tree tree(lean.markup);
    std::vector<Passage> passages = passagesOf(tree, looksOf(tree), work);
    if (isWebPage) {
        markFurniture(tree, declaresArticle(tree, lean.linkedData), passages);
        promoteBoldLines(passages);
    } else {
        markQuotations(tree, passages);
    }
    Document document = written(passages);
    document.title = titleOf(tree, document.title);
    if (lean.hasFrameset)
        document.warnings.emplace_back("The page shows other files in frames, which are not read. Open those files.");
    else if (lean.hasScripts && document.text.empty())
        document.warnings.emplace_back("The page has no text until its scripts run, and they are not run. Save it from "
                                       "a browser as a complete page, or print it to PDF.");
    return document;
}

} // namespace

Document readHtml(const Source& source, const ReadOptions& options, const Work& work) {
    return webPageDocument(decodeText(source.bytes, options.encoding, declaredEncoding(source.bytes)), options, work);
}

Document webPageDocument(std::string_view page, const ReadOptions& options, const Work& work) {
    return documentOf(page, true, options, work);
}

Document htmlTextDocument(std::string_view markup, const ReadOptions& options, const Work& work) {
    return documentOf(markup, false, options, work);
}

bool startsAsHtml(std::string_view start) {
    for (TagScanner scanner(start); !scanner.atEnd();) {
        if (scanner.text().find_first_not_of(" \t\r\n\f") != std::string_view::npos)
            return false;
        if (const auto tag = scanner.tag())
            return isOneOf(tag->name, "html head body title meta") ||
                   asciiLower(start).find("<!doctype html") != std::string::npos;
    }
    return false;
}

} // namespace chunkscope
