#pragma once

// Works out what a browser would show of a parsed page. appearance.h gives each node its look, from its tag and its
// style; inline_text.h and tables.h write the words; and this file, the one to start with, divides them into passages.

#include "core/base/work.h"
#include "core/read/html/view/tables.h"

namespace chunkscope::html {

/// What a browser shows as one block.
struct Passage {
    BlockKind kind = BlockKind::Paragraph;
    int level = 0;      ///< of a heading, or the depth of a list item
    std::string marker; ///< of a list item, or the language of code
    std::string text;   ///< may hold the furniture brackets of inline_marks.h
    Table table;
    NodeId node = 0; ///< the innermost element that holds all of it
    NodeId lastNode = 0;
    std::size_t letters = 0;
    std::size_t linkLetters = 0;
    std::size_t boldLetters = 0;
    bool furniture = false;
};

/// All that the page shows, in order. What it hides is among them, as passages of the kind Furniture.
std::vector<Passage> passagesOf(const View& view, const Work& work);

} // namespace chunkscope::html
