#include "core/read/pdf/layout/lines.h"

#include "core/read/pdf/layout/raised_text.h"
#include "core/read/pdf/layout/words.h"
#include "core/read/pdf/page/text_shape.h"

#include <cmath>
#include <map>
#include <optional>

namespace chunkscope::pdf {

namespace {

// All in ems.
/// A typewriter's space is 0.6, and two follow a full stop.
constexpr float monospacedLineGap = 1.3F;
/// How far an index stands off the baseline.
constexpr float indexShift = 0.55F;
/// How far kerning and accents step back.
constexpr float stepBack = 0.35F;
/// Separately drawn pieces of one line agree this well on the baseline.
constexpr float sameBaseline = 0.15F;
/// The offset of a second printing.
constexpr float overprint = 0.12F;
/// A letter this many times the size of the text beside it is an initial.
constexpr float initialSize = 1.9F;

/// The glyphs of the longest mark of a note, and the pieces at its height that are tried as its line.
constexpr std::size_t longestIndex = 8;
constexpr int mostTried = 40;

/// Glyphs that were drawn one after another along a line.
struct Piece {
    std::size_t first = 0;
    std::size_t end = 0;
    float left = 0;
    float right = 0;
    float baseline = 0;
    float size = 0;
    Piece* next = nullptr; ///< on the same line
    bool startsLine = true;
};

float widestGap(const Glyph& before, const Glyph& after) {
    return (before.monospaced && after.monospaced ? monospacedLineGap : lineGap) * std::max(before.size, after.size);
}

bool samePlace(const Glyph& a, const Glyph& b) {
    return a.point == b.point && std::abs(a.x - b.x) < std::min(overprint * a.size, a.advance / 2) &&
           std::abs(a.y - b.y) < overprint * a.size;
}

void dropDoubledGlyphs(std::vector<Glyph>& glyphs) {
    glyphs.erase(std::unique(glyphs.begin(), glyphs.end(),
                             [](const Glyph& a, const Glyph& b) { return !b.attached && samePlace(a, b); }),
                 glyphs.end());
}

/// Makes a dropped capital the first letter of the line that it starts.
void raiseInitials(std::vector<Glyph>& glyphs) {
    for (std::size_t i = 0; i + 2 < glyphs.size(); ++i) {
        Glyph& initial = glyphs[i];
        const Glyph& next = glyphs[i + 1];
        const float gap = next.x - initial.x - initial.advance;
        if (initial.size > initialSize * next.size && isLetter(initial.point) && isLetter(next.point) &&
            (i == 0 || glyphs[i - 1].size < initial.size / 1.2F || std::abs(glyphs[i - 1].y - initial.y) > next.size) &&
            std::abs(gap) < next.size && initial.y > next.y + next.size / 2 && initial.y < next.y + initial.size) {
            initial.advance += gap;
            initial.y = next.y;
            initial.size = next.size;
        }
    }
}

std::vector<Piece> piecesOf(const std::vector<Glyph>& glyphs) {
    std::vector<Piece> pieces;
    const Glyph* before = nullptr;
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
        const Glyph& glyph = glyphs[i];
        if (before != nullptr) {
            Piece& piece = pieces.back();
            const float em = std::max(piece.size, glyph.size);
            const bool mark = isCombining(glyph.point) && std::abs(glyph.x - before->x) < 1.5F * em &&
                              std::abs(glyph.y - piece.baseline) < em;
            if (glyph.attached || mark) {
                piece.end = i + 1;
                continue;
            }
            const bool backwards = glyph.x < before->x - (isRightToLeft(glyph.point) ? 0.05F : stepBack) * em;
            if (!backwards && std::abs(glyph.y - piece.baseline) < indexShift * em &&
                glyph.x - piece.right < widestGap(*before, glyph)) {
                piece.end = i + 1;
                piece.right = std::max(piece.right, glyph.x + glyph.advance);
                // Following the baseline keeps a skewed line together.
                if (glyph.size > 1.05F * piece.size ||
                    (glyph.size > 0.95F * piece.size && std::abs(glyph.y - piece.baseline) < sameBaseline * em)) {
                    piece.baseline = glyph.y;
                    piece.size = glyph.size;
                }
                before = &glyph;
                continue;
            }
        }
        pieces.push_back({i, i + 1, glyph.x, glyph.x + glyph.advance, glyph.y, glyph.size});
        before = &glyph;
    }
    return pieces;
}

bool repeats(const Piece& a, const Piece& b, const std::vector<Glyph>& glyphs) {
    const auto at = [&](std::size_t i) { return glyphs.begin() + static_cast<std::ptrdiff_t>(i); };
    return std::equal(at(a.first), at(a.end), at(b.first), at(b.end), [](const Glyph& x, const Glyph& y) {
        return x.point == y.point && (x.advance == 0 || samePlace(x, y));
    });
}

/// The glyph of the line before which a note's mark or an exponent belongs, if the line leaves room for it there.
std::optional<std::size_t> placeOfIndex(const Piece& index, const Piece& line, const std::vector<Glyph>& glyphs) {
    const float slack = 0.3F * line.size;
    if (index.size > indexSize * line.size || index.left < line.left || index.left > line.right + slack)
        return std::nullopt;
    std::size_t next = line.first;
    while (next < line.end && (glyphs[next].attached || glyphs[next].x < index.left - slack / 3))
        ++next;
    if (next == line.first)
        return std::nullopt;
    std::size_t before = next - 1;
    while (before > line.first && glyphs[before].attached)
        --before;
    const bool touches = std::abs(glyphs[before].x + glyphs[before].advance - index.left) < slack;
    return touches && (next == line.end || glyphs[next].x > index.right - slack) ? std::optional(next) : std::nullopt;
}

/// Browsers draw a mark that a style sheet has moved up after the rest of its paragraph. This moves such marks into
/// their lines, and says whether there were any.
bool moveLateIndices(std::vector<Glyph>& glyphs, const std::vector<Piece>& pieces) {
    std::vector<const Piece*> sorted;
    float largest = 0;
    for (const Piece& piece : pieces) {
        sorted.push_back(&piece);
        largest = std::max(largest, piece.size);
    }
    std::sort(sorted.begin(), sorted.end(), [](const Piece* a, const Piece* b) { return a->baseline < b->baseline; });
    std::multimap<std::size_t, const Piece*> moves;
    std::vector<bool> moved(glyphs.size());
    for (const Piece& index : pieces) {
        if (index.end - index.first > longestIndex || index.size > indexSize * largest ||
            glyphs[index.first].paint == Paint::None)
            continue;
        auto line = std::partition_point(sorted.begin(), sorted.end(), [&](const Piece* piece) {
            return piece->baseline < index.baseline - index.size / 2;
        });
        for (int tried = 0;
             line != sorted.end() && (*line)->baseline < index.baseline + index.size && tried < mostTried;
             ++line, ++tried) {
            const bool isNear = std::abs((*line)->baseline - index.baseline) < indexShift * (*line)->size;
            const auto place = isNear && (*line)->first < index.first && !moved[(*line)->first]
                                   ? placeOfIndex(index, **line, glyphs)
                                   : std::nullopt;
            if (place) {
                moves.emplace(*place, &index);
                std::fill_n(moved.begin() + static_cast<std::ptrdiff_t>(index.first), index.end - index.first, true);
                glyphs[index.first].afterSpace = false;
                break;
            }
        }
    }
    if (moves.empty())
        return false;
    std::vector<Glyph> ordered;
    ordered.reserve(glyphs.size());
    auto move = moves.begin();
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
        for (; move != moves.end() && move->first == i; ++move)
            ordered.insert(ordered.end(), glyphs.data() + move->second->first, glyphs.data() + move->second->end);
        if (!moved[i])
            ordered.push_back(glyphs[i]);
    }
    glyphs = std::move(ordered);
    return true;
}

/// Chains the pieces that continue each other although other things were drawn between them.
void linkPieces(std::vector<Piece>& pieces, const std::vector<Glyph>& glyphs) {
    std::vector<Piece*> sorted;
    sorted.reserve(pieces.size());
    for (Piece& piece : pieces)
        sorted.push_back(&piece);
    std::sort(sorted.begin(), sorted.end(), [](const Piece* a, const Piece* b) { return a->baseline < b->baseline; });
    for (auto row = sorted.begin(); row != sorted.end();) {
        const float lowest = (*row)->baseline + sameBaseline * (*row)->size;
        const auto end = std::find_if(row, sorted.end(), [&](const Piece* piece) { return piece->baseline > lowest; });
        std::sort(row, end,
                  [](const Piece* a, const Piece* b) { return a->left != b->left ? a->left < b->left : a < b; });
        for (Piece* before = *row++; row != end; ++row) {
            Piece* piece = *row;
            if (repeats(*before, *piece, glyphs)) {
                piece->startsLine = false;
                continue;
            }
            const float gap = piece->left - before->right;
            const float smaller = std::min(before->size, piece->size);
            if (gap > -stepBack * smaller && gap < lineGap * smaller &&
                std::max(before->size, piece->size) < initialSize * smaller) {
                before->next = piece;
                piece->startsLine = false;
            }
            before = piece;
        }
    }
}

} // namespace

std::vector<Line> linesOf(std::vector<Glyph> glyphs) {
    dropDoubledGlyphs(glyphs);
    raiseInitials(glyphs);
    std::vector<Piece> pieces = piecesOf(glyphs);
    if (moveLateIndices(glyphs, pieces))
        pieces = piecesOf(glyphs);
    linkPieces(pieces, glyphs);

    std::ptrdiff_t lead = 0;
    for (const Glyph& glyph : glyphs)
        lead += isRightToLeft(glyph.point) ? 1 : isLetter(glyph.point) ? -1 : 0;
    std::vector<Line> lines;
    std::vector<Glyph> spelled;
    for (const Piece& start : pieces) {
        if (!start.startsLine)
            continue;
        spelled.clear();
        for (const Piece* piece = &start; piece != nullptr; piece = piece->next) {
            // The space that was drawn before a piece lies elsewhere.
            glyphs[piece->first].afterSpace = false;
            spelled.insert(spelled.end(), glyphs.data() + piece->first, glyphs.data() + piece->end);
        }
        lines.push_back(spelledLine(spelled, lead > 0));
        lines.back().order = lines.size() - 1;
    }
    return lines;
}

} // namespace chunkscope::pdf
