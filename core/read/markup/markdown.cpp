#include "core/read/markup/markdown.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/read/decode.h"
#include "core/read/document_builder.h"
#include "core/text/lines.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <algorithm>
#include <memory>
#include <mutex>

namespace chunkscope {

namespace {

template <auto release>
struct Releasing {
    void operator()(auto* object) const { release(object); }
};
using Parser = std::unique_ptr<cmark_parser, Releasing<cmark_parser_free>>;
using Tree = std::unique_ptr<cmark_node, Releasing<cmark_node_free>>;
using Walk = std::unique_ptr<cmark_iter, Releasing<cmark_iter_free>>;

/// The parser pads every row to the header's width, so it sees no more cells than this.
constexpr std::size_t mostCells = 4;

Error tooDeep(std::size_t limit) {
    return limitError("The nesting of quotes and lists", limit, "levels", "max-nesting");
}

/// The line with all that decides its block, and little else. Only blocks are wanted, and the parser's work on links,
/// emphasis and cells takes ten times the text's memory and, on some texts, quadratic time.
std::string skeletonOf(std::string_view line, std::size_t maxNesting) {
    const std::string_view marks = line.substr(0, line.find_first_not_of(" \t>-+*.)0123456789"));
    if (marks.size() > maxNesting) {
        std::size_t depth = 0;
        for (std::size_t at = 0; at < marks.size(); ++at)
            depth += marks[at] == '>' || (at > 0 && marks[at] == ' ' && std::strchr("-+*.)", marks[at - 1])) ? 1 : 0;
        if (depth > maxNesting)
            throw tooDeep(maxNesting);
    }

    const std::string_view rest = line.substr(marks.size());
    const bool mayEndHtml = rest.find('>') != std::string_view::npos;
    if (!rest.empty() && !mayEndHtml && rest.find('|') == std::string_view::npos &&
        std::string_view("#`~<=_:").find(rest[0]) == std::string_view::npos)
        return std::string(marks) + 'a';

    std::string skeleton(line);
    std::size_t cells = 0;
    for (std::size_t at = marks.size(); at < skeleton.size(); ++at) {
        char& c = skeleton[at];
        const bool endsCell = c == '|' && at > 0 && line[at - 1] != '\\' &&
                              (at > marks.size() || marks.find_first_not_of(" \t>") != std::string_view::npos);
        if (c == '[' || c == ']' || c == '*' || (endsCell && ++cells >= mostCells && mayEndHtml))
            c = 'a';
        else if (endsCell && cells >= mostCells)
            skeleton.resize(at);
    }
    return skeleton;
}

class MarkdownReader {
public:
    MarkdownReader(Document& document, std::size_t maxNesting)
        : document_(document), text_(document.text), maxNesting_(maxNesting) {
        forEachLine(text_, {0, text_.size()}, [&](Span line) { lines_.push_back(line); });
    }

    void read(const Work& work) {
        static std::once_flag registered;
        std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
        const Parser parser(cmark_parser_new(CMARK_OPT_DEFAULT));
        cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
        const std::size_t frontMatter = readFrontMatter();
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            work.throwIfStopped();
            const std::string line = (i < frontMatter ? "" : skeletonOf(lines_[i].of(text_), maxNesting_)) + '\n';
            cmark_parser_feed(parser.get(), line.data(), line.size());
        }
        // The parser keeps its table of special characters in globals while it finishes.
        static std::mutex finishing;
        std::unique_lock lock(finishing);
        const Tree tree(cmark_parser_finish(parser.get()));
        lock.unlock();
        addBlocks(tree.get());
    }

private:
    std::string_view line(std::size_t index) const { return trimmed(lines_[index].of(text_)); }

    /// YAML between two lines of dashes, which the parser would take for a rule and a heading. Gives its line count.
    std::size_t readFrontMatter() {
        if (lines_.size() < 3 || line(0) != "---" || line(1).find(':') == std::string_view::npos)
            return 0;
        std::size_t last = 1;
        while (last < lines_.size() && line(last) != "---" && line(last) != "...")
            ++last;
        if (last == lines_.size())
            return 0;
        for (std::size_t i = 1; i < last; ++i)
            if (constexpr std::string_view key = "title:"; lines_[i].of(text_).starts_with(key)) {
                const std::string_view title = trimmed(line(i).substr(key.size()));
                const bool quoted =
                    title.size() > 1 && (title[0] == '"' || title[0] == '\'') && title.back() == title[0];
                document_.title = quoted ? title.substr(1, title.size() - 2) : title;
            }
        add(0, last, BlockKind::Code);
        return last + 1;
    }

    void addBlocks(cmark_node* root) {
        const Walk walk(cmark_iter_new(root));
        std::size_t lists = 0;
        for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
            cmark_node* node = cmark_iter_get_node(walk.get());
            const cmark_node_type type = cmark_node_get_type(node);
            if (type == CMARK_NODE_LIST)
                lists = event == CMARK_EVENT_ENTER ? lists + 1 : lists - 1;
            if (lists > maxNesting_)
                throw tooDeep(maxNesting_);
            if (event == CMARK_EVENT_ENTER && cmark_node_get_start_line(node) > 0)
                addBlock(node, lists);
        }
    }

    void addBlock(cmark_node* node, std::size_t lists) {
        const auto first = static_cast<std::size_t>(cmark_node_get_start_line(node) - 1);
        const auto end = static_cast<std::size_t>(std::max(cmark_node_get_end_line(node), 1) - 1);
        const std::size_t last = std::clamp(end, first, lines_.size() - 1);
        const cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_HEADING) {
            // The reported end of an underlined heading can be the line after it.
            std::size_t underline = last;
            for (std::size_t i = last; i > first; --i)
                underline =
                    line(i).find_first_not_of("=-> ") == std::string_view::npos && !line(i).empty() ? i : underline;
            add(first, underline, BlockKind::Heading, static_cast<std::size_t>(cmark_node_get_heading_level(node)));
        } else if (type == CMARK_NODE_CODE_BLOCK) {
            add(first, last, BlockKind::Code);
        } else if (type == CMARK_NODE_PARAGRAPH && lists > 0) {
            add(first, last, BlockKind::ListItem, lists - 1);
        } else if (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HTML_BLOCK) {
            add(first, last, BlockKind::Paragraph);
        } else if (std::string_view(cmark_node_get_type_string(node)) == "table") {
            addTable(node, first, last);
        }
    }

    /// A table's reported start includes the paragraph that it interrupts, so its lines are counted from its end.
    void addTable(cmark_node* table, std::size_t first, std::size_t last) {
        std::size_t rows = 0;
        for (cmark_node* row = cmark_node_first_child(table); row != nullptr; row = cmark_node_next(row))
            ++rows;
        const std::size_t header = std::max(first, last - std::min(last, rows));
        if (header > first)
            add(first, header - 1, BlockKind::Paragraph);
        add(header, last, BlockKind::Table);
        for (std::size_t i = header; i <= last; ++i)
            if (const Span row = trimmed(text_, lines_[i]); !row.empty())
                document_.blocks.push_back({row, BlockKind::Row, i < header + 2 ? Block::headerRow : std::uint8_t{0}});
    }

    void add(std::size_t first, std::size_t last, BlockKind kind, std::size_t level = 0) {
        auto& blocks = document_.blocks;
        const Span span = trimmed(text_, {lines_[first].start, lines_[last].end});
        // A fence that its list or quote closes is reported with the line that closed it.
        while (!blocks.empty() && blocks.back().span.end > span.start) {
            Span& before = blocks.back().span;
            before = trimmed(text_, {before.start, std::max(before.start, span.start)});
            if (before.empty())
                blocks.pop_back();
        }
        if (!span.empty())
            blocks.push_back({span, kind, static_cast<std::uint8_t>(std::min<std::size_t>(level, UINT8_MAX))});
    }

    Document& document_;
    std::string_view text_;
    std::size_t maxNesting_;
    std::vector<Span> lines_;
};

} // namespace

Document readMarkdown(const Source& source, const ReadOptions& options, const Work& work) {
    Document document;
    document.text = decodeText(source.bytes, options.encoding);
    MarkdownReader(document, options.maxNesting).read(work);
    if (document.title.empty())
        document.title = openingHeading(document);
    return document;
}

} // namespace chunkscope
