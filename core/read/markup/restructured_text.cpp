#include "core/read/markup/restructured_text.h"

#include "core/base/utf8.h"
#include "core/read/decode.h"
#include "core/read/markup/line_blocks.h"
#include "core/text/pattern.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Docutils takes an underline of this length even under a longer title.
constexpr std::size_t shortestLooseUnderline = 4;

class RestructuredTextReader {
public:
    explicit RestructuredTextReader(std::string text) : lines_(std::move(text), "rst") {}

    Document read(const Work& work) {
        for (std::size_t at = 0; at < lines_.lineCount();) {
            work.throwIfStopped();
            at = lines_.line(at).empty() ? at + 1 : takeBlock(at);
        }
        return lines_.finish();
    }

private:
    std::size_t indentOf(std::size_t at) const { return lines_.line(at).find_first_not_of(" \t"); }

    /// The first line from `at` that is not blank and is indented no further than this.
    std::size_t indentedEnd(std::size_t at, std::size_t indent) const {
        while (at < lines_.lineCount() && indentOf(at) > indent)
            ++at;
        return at;
    }

    bool isUnderlined(std::size_t at) const {
        const std::string_view title = trimmed(lines_.line(at));
        const std::string_view below = lines_.line(at + 1);
        return !title.empty() && !isRuleLine(title) && isRuleLine(below) &&
               below.size() >= std::min(countCodePoints(title), shortestLooseUnderline);
    }

    /// The styles of adornment rank in the order in which the file first uses them.
    std::size_t levelOf(char mark, bool overlined) {
        const std::pair style(mark, overlined);
        if (std::ranges::find(styles_, style) == styles_.end())
            styles_.push_back(style);
        return static_cast<std::size_t>(std::ranges::find(styles_, style) - styles_.begin()) + 1;
    }

    /// Gives the line after the block.
    std::size_t takeBlock(std::size_t at) {
        static const Pattern codeDirective(R"(^\.\. +(?:code|code-block|sourcecode|doctest|testcode|ipython) ?::)");
        static const Pattern label(R"(^\.\. _[^:]+:$)");
        static const Pattern markupStart(R"(^\.\. +(?:[_\[|]|[\w.:+-]+ ?::))");
        const std::string_view line = trimmed(lines_.line(at));
        const std::size_t indent = indentOf(at);
        if (isRuleLine(line) && lines_.line(at + 2) == lines_.line(at) && isUnderlined(at + 1))
            return lines_.add(at, at + 3, BlockKind::Heading, levelOf(line[0], true));
        if (indent == 0 && isUnderlined(at))
            return lines_.add(at, at + 2, BlockKind::Heading, levelOf(lines_.line(at + 1)[0], false));
        if (line.starts_with(">>> "))
            return lines_.add(at, lines_.nextBlankLine(at), BlockKind::Code);
        if (line == ".." && lines_.line(at + 1).empty())
            return lines_.add(at, at + 1, BlockKind::Furniture);
        if (line == ".." || line.starts_with(".. ")) {
            if (codeDirective.find(line))
                return lines_.add(at, indentedEnd(at + 1, indent), BlockKind::Code);
            if (!markupStart.find(line) || (label.find(line) && indentedEnd(at + 1, indent) <= afterBlankLines(at + 1)))
                return lines_.add(at, indentedEnd(at + 1, indent), BlockKind::Furniture);
            // A directive's first line ends in "::" too, but what follows it is ordinary text.
            std::size_t end = at + 1;
            while (!lines_.line(end).empty() && indentOf(end) > indent)
                ++end;
            return lines_.add(at, end, BlockKind::Paragraph);
        }
        return takeParagraph(at);
    }

    std::size_t afterBlankLines(std::size_t at) const {
        while (at < lines_.lineCount() && lines_.line(at).empty())
            ++at;
        return at;
    }

    /// A paragraph that ends in "::" announces that the indented lines after it are code.
    std::size_t takeParagraph(std::size_t at) {
        static const Pattern itemMark(R"(^\s*(?:[-*+]|[\d#]+[.)]) +)");
        const std::size_t end = lines_.add(at, lines_.nextBlankLine(at), BlockKind::Paragraph);
        const std::string_view last = lines_.line(end - 1);
        if (!last.ends_with("::") || trimmed(last).starts_with(".. "))
            return end;
        const std::size_t codeEnd = indentedEnd(end, itemMark.find(last).value_or(Span{0, indentOf(end - 1)}).end);
        return codeEnd > end ? lines_.add(end, codeEnd, BlockKind::Code) : end;
    }

    LineBlocks lines_;
    std::vector<std::pair<char, bool>> styles_;
};

} // namespace

Document readRestructuredText(const Source& source, const ReadOptions& options, const Work& work) {
    return RestructuredTextReader(decodeText(source.bytes, options.encoding)).read(work);
}

} // namespace chunkscope
