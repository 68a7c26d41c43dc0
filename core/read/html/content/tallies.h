#pragma once

#include "core/read/html/passages.h"

namespace chunkscope::html {

/// Sums over the passages inside a node that are not furniture.
struct Tally {
    std::size_t passages = 0;
    std::size_t letters = 0;
    std::size_t linkLetters = 0;
    std::size_t prose = 0;
    std::size_t headings = 0;
    std::size_t linkedHeadings = 0;
    std::size_t codeAndTables = 0;

    bool onlyHeadings() const { return passages == headings && linkedHeadings == 0; }
    double linkShare() const {
        return letters == 0 ? 0 : static_cast<double>(linkLetters) / static_cast<double>(letters);
    }
};

/// One for each node.
std::vector<Tally> talliesOf(const Tree& tree, const std::vector<Passage>& passages);

/// The letters of a passage that read as content: those outside links in sentences, long lines, code and tables.
std::size_t proseIn(const Passage& passage);

/// Whether nearly all of it is links, which are not written-out addresses.
bool isLinkLine(const Passage& passage);

bool endsAsSentence(std::string_view text);

} // namespace chunkscope::html
