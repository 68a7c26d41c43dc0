#include "core/read/office/slides/slide_title.h"

#include "core/base/utf8.h"
#include "core/read/office/hand_headings.h"

#include <algorithm>
#include <map>

namespace chunkscope::office {

namespace {

/// The share of a slide's height within which a title's box starts.
constexpr double titleZone = 1.0 / 3;
/// A title there is so many times the size of most other text, or bold where that is not.
constexpr float largerThanBody = 1.12F;
/// In points: a line that has no other text to be compared with is a title from this size on.
constexpr float smallestLoneTitle = 20;
/// Lower down, as on an opening slide, a title has this size, and is so many times that of every other line.
constexpr float smallestLowTitle = 28;
constexpr float largerThanAll = 1.25F;

bool opensWithTitle(const PlacedShape& shape) {
    if (!shape.frame || shape.pieces.empty())
        return false;
    const Piece& first = shape.pieces.front();
    // A slide's title is often a whole sentence.
    const std::string_view text = trimmed(first.text);
    return first.kind == BlockKind::Paragraph && first.look.size > 0 &&
           readsAsHeading(text.substr(0, text.find_last_not_of(".!:") + 1));
}

/// Of those that start above `lowest`, the one in the largest type; of equals, the highest.
PlacedShape* largestAbove(std::vector<PlacedShape>& shapes, double lowest) {
    const auto rank = [](const PlacedShape& shape) {
        return std::pair(shape.pieces.front().look.size, -shape.frame->top);
    };
    PlacedShape* best = nullptr;
    for (PlacedShape& shape : shapes)
        if (opensWithTitle(shape) && shape.frame->top < lowest && (best == nullptr || rank(shape) > rank(*best)))
            best = &shape;
    return best;
}

struct OtherText {
    Look usual;
    float largest = 0;
    /// Whether a shape beside the title opens in the same type, as the headings of columns do.
    bool hasTwin = false;
};

OtherText otherText(const std::vector<PlacedShape>& shapes, const PlacedShape& title) {
    OtherText other;
    const Look own = title.pieces.front().look;
    std::map<std::pair<float, bool>, std::size_t> bytesOfLook;
    std::size_t most = 0;
    for (const PlacedShape& shape : shapes) {
        for (const Piece& piece : shape.pieces) {
            if (&piece == title.pieces.data() || piece.look.size <= 0)
                continue;
            other.largest = std::max(other.largest, piece.look.size);
            if (const std::size_t bytes = bytesOfLook[{piece.look.size, piece.look.isBold}] += piece.text.size();
                bytes > most) {
                most = bytes;
                other.usual = piece.look;
            }
            const bool isBeside =
                shape.frame && (shape.frame->left >= title.frame->right || shape.frame->right <= title.frame->left) &&
                shape.frame->top < title.frame->bottom;
            other.hasTwin =
                other.hasTwin || (isBeside && piece.look.size == own.size && piece.look.isBold == own.isBold);
        }
    }
    return other;
}

bool standsOutAtTop(Look title, const OtherText& other) {
    if (other.usual.size <= 0)
        return title.isBold || title.size >= smallestLoneTitle;
    return !other.hasTwin && (title.size >= largerThanBody * other.usual.size ||
                              (title.size >= other.usual.size && title.isBold && !other.usual.isBold));
}

} // namespace

std::string takeHandMadeTitle(std::vector<PlacedShape>& shapes, double slideHeight) {
    PlacedShape* title = largestAbove(shapes, titleZone * slideHeight);
    if (title == nullptr || !standsOutAtTop(title->pieces.front().look, otherText(shapes, *title))) {
        title = largestAbove(shapes, slideHeight);
        if (title == nullptr || title->pieces.front().look.size <
                                    std::max(smallestLowTitle, largerThanAll * otherText(shapes, *title).largest))
            return {};
    }
    std::string text = collapsed(title->pieces.front().text);
    title->pieces.erase(title->pieces.begin());
    return text;
}

} // namespace chunkscope::office
