#pragma once

#include "core/text/document.h"

#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// A text as numbered lines, over which a reader lays blocks from top to bottom.
class LineBlocks {
public:
    /// `format` is the reader's name, which tells what markup a heading holds.
    LineBlocks(std::string text, std::string_view format);

    std::size_t lineCount() const { return lines_.size(); }
    /// Without the white space at its end. Empty past the last line.
    std::string_view line(std::size_t index) const;
    /// The first blank line from this one on, or the line count.
    std::size_t nextBlankLine(std::size_t index) const;

    /// Makes a block of the lines from `first` up to but not including `end`, unless they are blank. Gives `end`.
    std::size_t add(std::size_t first, std::size_t end, BlockKind kind, std::size_t level = 0);

    /// With the data of pictures marked, and with the opening heading as its title.
    Document finish();

private:
    Document document_;
    std::vector<Span> lines_;
};

/// Whether a line is one ASCII punctuation mark, repeated, as under a title.
bool isRuleLine(std::string_view line);

} // namespace chunkscope
