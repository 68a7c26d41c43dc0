#include "core/read/markup/asciidoc.h"

#include "core/base/utf8.h"
#include "core/read/decode.h"
#include "core/read/markup/line_blocks.h"
#include "core/text/pattern.h"

#include <algorithm>

namespace chunkscope {

namespace {

constexpr std::size_t shortestDelimiter = 4;
/// The marks under a title of the older, two-line kind, from the highest level down.
constexpr std::string_view underlineMarks = "=-~^+";

/// Whether a line opens a block whose lines are not markup: a listing, a literal, a passthrough or a comment.
bool opensVerbatim(std::string_view line) {
    return line.starts_with("```") ||
           (line.size() >= shortestDelimiter && isRuleLine(line) && line.find_first_of("-.+/") == 0);
}

class AsciiDocReader {
public:
    explicit AsciiDocReader(std::string text) : lines_(std::move(text), "asciidoc") {}

    Document read(const Work& work) {
        for (std::size_t at = 0; at < lines_.lineCount();) {
            work.throwIfStopped();
            at = lines_.line(at).empty() ? at + 1 : takeBlock(at);
        }
        return lines_.finish();
    }

private:
    /// The underline must be as long as the title, give or take one; any other opens a block.
    std::size_t underlinedLevel(std::size_t at) const {
        const std::string_view title = lines_.line(at);
        const std::string_view below = lines_.line(at + 1);
        const std::size_t length = countCodePoints(title);
        if (!isRuleLine(below) || isRuleLine(title) || title.find_first_of(".[ \t") == 0 || title.ends_with(':') ||
            below.size() + 1 < length || below.size() > length + 1)
            return 0;
        return underlineMarks.find(below[0]) + 1;
    }

    /// Gives the line after the block.
    std::size_t takeBlock(std::size_t at) {
        static const Pattern heading(R"(^(?:={1,6}|#{1,6})(?=[ \t]+\S))");
        static const Pattern anchor(R"(^\[(?:\[.+\]|#[\w:.-]+|id=[^,]+)\]$)");
        const std::string_view line = lines_.line(at);
        if (opensVerbatim(line))
            return takeVerbatim(at, at);
        if (const auto marks = heading.find(line))
            return lines_.add(at, at + 1, BlockKind::Heading, marks->size());
        if (line.starts_with("//") || anchor.find(line))
            return lines_.add(at, at + 1, BlockKind::Furniture);
        if (const std::size_t level = underlinedLevel(at); level > 0)
            return lines_.add(at, at + 2, BlockKind::Heading, level);
        // A line of attributes, such as [source,python], belongs to the code below it.
        if (line.starts_with('[') && line.ends_with(']') && opensVerbatim(lines_.line(at + 1)))
            return takeVerbatim(at, at + 1);
        if ((line.starts_with('[') && line.ends_with(']')) || line.starts_with(':'))
            if (heading.find(lines_.line(at + 1)) || anchor.find(lines_.line(at + 1)))
                return lines_.add(at, at + 1, BlockKind::Paragraph);
        std::size_t end = at + 1;
        const auto interrupts = [&](std::string_view next) {
            return next.empty() || opensVerbatim(next) || next.starts_with("//") ||
                   (next.starts_with('[') && next.ends_with(']'));
        };
        while (!interrupts(lines_.line(end)))
            ++end;
        return lines_.add(at, end, BlockKind::Paragraph);
    }

    std::size_t takeVerbatim(std::size_t first, std::size_t opening) {
        const std::string_view line = lines_.line(opening);
        const std::string_view closing = line.starts_with('`') ? "```" : line;
        std::size_t last = opening + 1;
        while (last < lines_.lineCount() && lines_.line(last) != closing)
            ++last;
        // A comment that is never closed would take the rest of the file with it.
        const bool isComment = line.starts_with('/') && last < lines_.lineCount();
        return lines_.add(first, last + 1, isComment ? BlockKind::Furniture : BlockKind::Code);
    }

    LineBlocks lines_;
};

void markLineThrough(Document& document) {
    static const Pattern struck(R"(\[\.?line-through\](?:##[^#]++##|#[^#]++#))");
    const std::vector<Span> pictures = document.inlineFurniture;
    for (const Block& block : document.blocks) {
        if (block.kind == BlockKind::Code || block.kind == BlockKind::Furniture)
            continue;
        const std::string_view text = std::string_view(document.text).substr(0, block.span.end);
        for (auto match = struck.find(text, block.span.start); match; match = struck.find(text, match->end))
            if (std::ranges::none_of(pictures, [&](Span picture) { return picture.intersects(*match); }))
                document.inlineFurniture.push_back(*match);
    }
    std::ranges::sort(document.inlineFurniture);
}

} // namespace

Document readAsciiDoc(const Source& source, const ReadOptions& options, const Work& work) {
    Document document = AsciiDocReader(decodeText(source.bytes, options.encoding)).read(work);
    markLineThrough(document);
    return document;
}

} // namespace chunkscope
