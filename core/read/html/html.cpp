#include "core/read/html/html.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/decode.h"
#include "core/read/html/chapters.h"
#include "core/read/html/content/furniture.h"
#include "core/read/html/content/roles.h"
#include "core/read/html/content/tallies.h"
#include "core/read/html/parsing/charset.h"
#include "core/read/html/parsing/confluence.h"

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
        if (line->kind == BlockKind::Furniture)
            continue;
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
    constexpr int deepestShown = 8;
    std::vector<std::uint8_t> depths(tree.size());
    for (NodeId id = 1; id < tree.size(); ++id)
        depths[id] = static_cast<std::uint8_t>(
            std::min(depths[tree[id].parent] + (tree[id].name == "blockquote" ? 1 : 0), deepestShown));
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
    lines.reserve(passage.table.rows.size());
    for (const auto& row : passage.table.rows)
        lines.push_back(collapsed(joined(row, " ")));
    return lines.empty() ? passage.text : joined(lines, "\n");
}

/// Row by row, so that a large table is not held twice.
void writeTable(DocumentBuilder& builder, Table table, const Work& work) {
    builder.startTable(table.rows.front().size(), table.headerRows);
    std::vector<std::string_view> cells;
    for (std::size_t index = 0; index < table.rows.size(); ++index) {
        reportStep(work, "Writing a table", index, table.rows.size());
        std::vector<std::string>& row = table.rows[index];
        cells.assign(row.begin(), row.end());
        builder.row(cells);
        row = std::vector<std::string>();
    }
    builder.endTable();
}

Document written(std::vector<Passage> passages, const Work& work) {
    DocumentBuilder builder;
    for (Passage& passage : passages) {
        if (passage.furniture)
            builder.furniture(furnitureText(passage));
        else if (passage.kind == BlockKind::Heading)
            builder.heading(passage.level, passage.text);
        else if (passage.kind == BlockKind::ListItem)
            builder.listItem(passage.level, passage.marker, passage.text);
        else if (passage.kind == BlockKind::Code)
            builder.code(passage.text, passage.marker);
        else if (passage.kind == BlockKind::Table)
            writeTable(builder, std::move(passage.table), work);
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
            title.starts_with(heading + ' ') && isAmong(rest.substr(0, rest.find(' ')), "- | – — · • » ::");
        return title.empty() || addsSite ? heading : title;
    }
    return heading;
}

Tree treeOf(std::string_view page, const ReadOptions& options, const Work& work) {
    work.report("Reading the page", 0);
    if (isConfluenceStorage(page))
        return {confluenceAsHtml(page), {options.maxNesting}, work};
    return {page, {options.maxNesting}, work};
}

/// The cells of tables have been read by now, and can be millions of nodes, for each of which a page keeps figures.
void dropCells(Tree& tree, std::vector<Passage>& passages) {
    std::vector<NodeId> tables;
    for (const Passage& passage : passages)
        if (passage.kind == BlockKind::Table)
            tables.push_back(passage.node);
    if (tables.empty())
        return;
    const std::vector<std::uint32_t> newIds = tree.dropContentOf(tables);
    for (Passage& passage : passages) {
        passage.node = newIds[passage.node];
        passage.lastNode = newIds[passage.lastNode];
    }
}

Document documentOf(const Tree& tree, std::vector<Passage> passages, const Work& work) {
    Document document = written(std::move(passages), work);
    document.title = titleOf(tree, document.title);
    if (tree.facts().hasFrameset)
        document.warnings.emplace_back("The page shows other files in frames, which are not read. Open those files.");
    else if (tree.facts().hasScripts && document.text.empty())
        document.warnings.emplace_back("The page has no text until its scripts run, and they are not run. Save it from "
                                       "a browser as a complete page, or print it to PDF.");
    return document;
}

Document webPageOf(Tree& tree, const Work& work) {
    std::vector<Passage> passages = passagesOf(View(tree, std::nullopt, work), work);
    dropCells(tree, passages);
    markFurniture(tree, passages);
    work.throwIfStopped();
    promoteBoldLines(passages);
    return documentOf(tree, std::move(passages), work);
}

} // namespace

Document readHtml(const Source& source, const ReadOptions& options, const Work& work) {
    const bool isXml = asciiLower(source.name).ends_with(".xhtml");
    const std::string declared = isXml ? declaredXmlEncoding(source.bytes) : declaredEncoding(source.bytes);
    Tree tree = treeOf(decodeText(source.bytes, options.encoding, declared), options, work);
    return webPageOf(tree, work);
}

Document webPageDocument(std::string_view page, const ReadOptions& options, const Work& work) {
    Tree tree = treeOf(page, options, work);
    return webPageOf(tree, work);
}

Document htmlTextDocument(std::string_view markup, const ReadOptions& options, const Work& work) {
    const Tree tree = treeOf(markup, options, work);
    std::vector<Passage> passages = passagesOf(View(tree, std::nullopt, work), work);
    markQuotations(tree, passages);
    return documentOf(tree, std::move(passages), work);
}

Document bookPartDocument(std::string_view markup, const std::vector<Chapter>& chapters,
                          const std::function<std::string(std::string_view address)>& styleSheetAt,
                          const ReadOptions& options, const Work& work) {
    const Tree tree = treeOf(markup, options, work);
    std::string styles;
    for (const std::string& address : tree.facts().linkedStyleSheets)
        styles += styleSheetAt(address);
    std::vector<Passage> passages = passagesOf(View(tree, styles, work), work);
    addChapterHeadings(tree, chapters, passages);
    promoteBoldLines(passages);
    markQuotations(tree, passages);
    return documentOf(tree, std::move(passages), work);
}

bool startsAsHtml(std::string_view start) {
    for (TagScanner scanner(start); !scanner.atEnd();) {
        if (scanner.text().find_first_not_of(" \t\r\n\f") != std::string_view::npos)
            return false;
        if (const auto tag = scanner.tag())
            return isAmong(tag->name, "html head body title meta") ||
                   asciiLower(start).find("<!doctype html") != std::string::npos;
    }
    return false;
}

} // namespace chunkscope
