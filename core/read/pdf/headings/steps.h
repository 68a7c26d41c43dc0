#pragma once

#include "core/read/pdf/flow/draft_block.h"
#include "core/read/pdf/page/body_type.h"

// The steps of markHeadings, in their order.
namespace chunkscope::pdf {

/// Times the body's size: type that stands out without being bold.
constexpr float largeSize = 1.14F;

/// Whether a block is short enough, and of a kind, to be a heading at all.
bool isShortText(const DraftBlock& block);

/// Makes headings of the blocks whose type, number or label stands out. `recognized` says that sizes come from OCR.
void markStandingOut(std::vector<DraftBlock>& blocks, const BodyType& body, bool recognized);

/// Takes back those that are lists, labels of figures, authors and their institutes, or repeated at the top of pages.
void unmarkLookalikes(std::vector<DraftBlock>& blocks);

/// The one heading in the document's largest type, if it is on the first page; else null.
const DraftBlock* titleAmong(const std::vector<DraftBlock>& blocks);

/// Gives a level to each heading that has none from a tag or a bookmark.
void setLevels(std::vector<DraftBlock>& blocks, const DraftBlock* title);

} // namespace chunkscope::pdf
