#pragma once

#include "core/read/pdf/flow/draft_block.h"

#include <compare>

namespace chunkscope::pdf {

/// How a heading is set. A greater style stands out more.
struct HeadingStyle {
    int size = 0; ///< a sizeClass
    bool bold = false;
    bool capitals = false;
    bool underlined = false;
    bool upright = true;

    friend auto operator<=>(const HeadingStyle&, const HeadingStyle&) = default;
};

HeadingStyle styleOf(const DraftBlock& block);

/// The depth that a section's number shows: 1 for "3", "3." and "III.", 2 for "3.1" and "A.1". 0 without a number.
int numberDepth(const DraftBlock& block);

/// Whether it opens with a capital as its number: "B. Results".
bool isLettered(const DraftBlock& block);

bool isCentred(const DraftBlock& block);

/// Whether it is what a heading stands over: running text, a list, code or a table, and not a label or a name.
bool isBodyText(const DraftBlock& block);

/// Whether nearly all of its longer words start with a capital.
bool isInTitleCase(const DraftBlock& block);

/// The next block after the one at `index` that is not furniture; null at the end.
const DraftBlock* blockAfter(const std::vector<DraftBlock>& blocks, std::size_t index);

} // namespace chunkscope::pdf
