#include "core/read/markup/markdown.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/read/decode.h"
#include "core/read/document_builder.h"
#include "core/read/markup/markdown/embedded_html.h"
#include "core/read/markup/markdown/front_matter.h"
#include "core/read/markup/markdown/hand_made_headings.h"
#include "core/read/markup/markdown/skeleton.h"
#include "core/read/picture_data.h"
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

class MarkdownReader {
public:
    MarkdownReader(Document& document, std::size_t maxNesting)
        : document_(document), text_(document.text), maxNesting_(maxNesting) {
        forEachLine(text_, {0, text_.size()}, [&](Span line) { lines_.push_back(line); });
    }

    void read(bool isMdx, const Work& work) {
        static std::once_flag registered;
        std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
        const Parser parser(cmark_parser_new(CMARK_OPT_DEFAULT));
        cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
        const markdown::FrontMatter frontMatter = markdown::frontMatterOf(text_, lines_);
        document_.title = frontMatter.title;
        if (frontMatter.lineCount > 0)
            add(0, frontMatter.lineCount - 1, BlockKind::Code);
        markdown::Skeleton skeleton(text_, lines_, isMdx, maxNesting_);
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            work.throwIfStopped();
            const std::string line = (i < frontMatter.lineCount ? "" : skeleton.line(i)) + '\n';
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

    void addBlocks(cmark_node* root) {
        const Walk walk(cmark_iter_new(root));
        std::size_t lists = 0;
        for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
            cmark_node* node = cmark_iter_get_node(walk.get());
            const cmark_node_type type = cmark_node_get_type(node);
            if (type == CMARK_NODE_LIST)
                lists = event == CMARK_EVENT_ENTER ? lists + 1 : lists - 1;
            if (lists > maxNesting_)
                throw markdown::nestingError(maxNesting_);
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
        } else if (type == CMARK_NODE_HTML_BLOCK) {
            // The reported end of a comment or a script leaves out the line that closes it.
            const std::size_t count = std::max<std::size_t>(countLineEnds(cmark_node_get_literal(node)), 1);
            add(first, std::min(first + count, lines_.size()) - 1, BlockKind::Paragraph);
        } else if (type == CMARK_NODE_PARAGRAPH) {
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
    Document document{.format = "markdown"};
    document.text = decodeText(source.bytes, options.encoding);
    MarkdownReader(document, options.maxNesting).read(asciiLower(source.name).ends_with(".mdx"), work);
    markdown::readEmbeddedHtml(document, work);
    markdown::markHandMadeHeadings(document);
    markPictureData(document);
    if (document.title.empty())
        document.title = openingHeading(document);
    return document;
}

} // namespace chunkscope
