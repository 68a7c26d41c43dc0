#pragma once

// The parts of the Markdown reader, which markup/markdown.cpp puts together. GitHub's parser finds the blocks, from
// the lines that Skeleton gives it. The other files add what it does not know: front matter, the headings, tables and
// hidden text that are written as HTML, and headings that are only bold lines.

#include "core/base/error.h"
#include "core/base/span.h"

#include <span>
#include <string>
#include <string_view>

namespace chunkscope::markdown {

/// Rewrites each line for the parser, keeping all that decides its block and little else. Only blocks are wanted, and
/// the parser's work on links, emphasis and cells takes ten times the text's memory and, on some texts, quadratic time.
///
/// It also hides what the parser would misread. The lines of a display formula become plain words, so that a lone `=`
/// underlines nothing. The tags of an MDX component become blank lines, and its content loses its indentation.
class Skeleton {
public:
    /// In MDX, every element can hold Markdown. In other files only components can, whose names have a capital.
    Skeleton(std::string_view text, std::span<const Span> lines, bool isMdx, std::size_t maxNesting)
        : text_(text), lines_(lines), isMdx_(isMdx), maxNesting_(maxNesting) {}

    /// Must be asked for the lines in their order. Throws where quotes and lists nest too deeply.
    std::string line(std::size_t index);

private:
    std::string_view lineAt(std::size_t index) const { return lines_[index].of(text_); }
    bool followFence(std::string_view content);
    std::size_t formulaEnd(std::size_t index, std::string_view content) const;
    std::size_t componentTagsEnd(std::size_t index) const;
    std::size_t statementEnd(std::size_t index) const;
    std::string_view withoutComponentIndent(std::string_view line);

    std::string_view text_;
    std::span<const Span> lines_;
    bool isMdx_;
    std::size_t maxNesting_;
    std::string_view fence_;     ///< the marks that opened the current code block
    std::size_t formulaEnd_ = 0; ///< the line after the current formula
    std::size_t hiddenEnd_ = 0;  ///< the line after the current tags or `import` statement
    std::size_t componentIndent_ = 0;
    bool afterComponentTag_ = false;
};

Error nestingError(std::size_t limit);

} // namespace chunkscope::markdown
