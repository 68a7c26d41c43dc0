#pragma once

#include "core/base/work.h"
#include "core/read/document_builder.h"
#include "core/read/html/appearance.h"

namespace chunkscope::html {

/// What a browser shows as one block.
struct Passage {
    BlockKind kind = BlockKind::Paragraph;
    int level = 0;      ///< of a heading, or the depth of a list item
    std::string marker; ///< of a list item, or the language of code
    std::string text;
    DocumentBuilder::Rows rows;
    NodeId node = 0; ///< the innermost element that holds all of it
    std::size_t letters = 0;
    std::size_t linkLetters = 0;
    std::size_t boldLetters = 0;
    bool furniture = false;
};

/// All that the page shows, in order.
std::vector<Passage> passagesOf(const Tree& tree, const std::vector<Look>& looks, const Work& work);

} // namespace chunkscope::html
