#pragma once

#include "core/read/html/view/passages.h"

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

/// For each node, whether it holds a line that is all links, such as a teaser's headline or a poster's name.
std::vector<bool> linkLineHolders(const Tree& tree, const std::vector<Passage>& passages);

/// What the elements that a template stamps out have in common: the tag, and the first class or else the id, up to
/// any number in it.
using Mould = std::pair<std::string_view, std::string_view>;
Mould mouldOf(const Node& node);

/// Marks as furniture the passages inside the elements whose flag is set.
void markInside(const Tree& tree, std::vector<bool> elements, std::vector<Passage>& passages);

} // namespace chunkscope::html
