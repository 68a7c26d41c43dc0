#include "core/chunk/packing/cut_costs.h"

namespace chunkscope::cost {

namespace {

/// Small sections that share a chunk part at their headings, if they must part.
constexpr float heading = -0.3F;
constexpr float listItem = 0.3F;
constexpr float row = 0.1F;
/// Between a line that ends in a colon and the list, table or code that it announces.
constexpr float afterLeadIn = 1.2F;
/// At a line's end in a paragraph that has to be cut anyway. In text without blank lines, lines are the paragraphs.
constexpr float line = 0.3F;
/// More than the chunk that it could save, so a paragraph that fits is cut only to avoid a tiny remainder.
constexpr float sentence = 2.2F;
constexpr float codeLine = 3;
/// In code whose structure is known, and so only inside a function or a value that is too long to stay whole.
constexpr float statementAfterGap = 0.4F;
constexpr float statement = 1;
constexpr float afterCommentOrSignature = 5;
constexpr float clause = 6;
constexpr float word = 9;
constexpr float grapheme = 20;
/// Parts a table's header or a fence from the lines that it belongs to.
constexpr float stranding = 12;
constexpr float afterHeading = 60;
/// For `topic`: what the strongest change of subject takes off a cut, and what no change at all adds.
constexpr float strongestShift = -1.6F;
constexpr float noShift = 1.2F;

float ofRank(const Cutter& cutter, const Piece& piece) {
    const Outline& outline = cutter.outline;
    switch (piece.before) {
    case Boundary::Document:
    case Boundary::Heading:
        return heading;
    case Boundary::Paragraph:
        return outline.places()[piece.sentence].announced ? afterLeadIn : 0;
    case Boundary::ListItem:
        return listItem;
    case Boundary::Definition:
        return 0;
    case Boundary::Row:
        return outline.places()[piece.sentence - 1].kind == BlockKind::Table ? stranding : row;
    case Boundary::CodeGap:
    case Boundary::CodeLine:
        if (const Outline::Place& place = outline.places()[piece.sentence]; place.parsed)
            return place.joint == CodeJoint::Bound    ? afterCommentOrSignature
                   : place.joint == CodeJoint::Inside ? codeLine
                   : place.afterBlankLine             ? statementAfterGap
                                                      : statement;
        if (const SentenceRange block = outline.blockAround(piece.sentence);
            piece.sentence == block.start + 1 || piece.sentence + 1 == block.end)
            return stranding;
        return piece.before == Boundary::CodeGap ? row : codeLine;
    case Boundary::Line: {
        const Span block = outline.spanOf(outline.blockAround(piece.sentence));
        return cutter.ruler.position(block.end) - cutter.ruler.position(block.start) > cutter.room ? line : sentence;
    }
    case Boundary::Sentence:
        return sentence;
    case Boundary::Clause:
        return clause;
    case Boundary::Word:
        return word;
    case Boundary::Grapheme:
        break;
    }
    return grapheme;
}

} // namespace

float ofCutBefore(const Cutter& cutter, const Piece& piece) {
    const std::span<const float> shifts = cutter.shifts;
    const auto& places = cutter.outline.places();
    const float rank = ofRank(cutter, piece);
    if (piece.before >= Boundary::Clause)
        return rank + (places[piece.sentence].kind == BlockKind::Heading ? afterHeading : 0);
    if (piece.sentence > 0 && places[piece.sentence - 1].kind == BlockKind::Heading)
        return afterHeading;
    if (shifts.empty() || piece.before <= Boundary::Heading || places[piece.sentence].isVerbatim())
        return rank;
    // The subject weighs more than the difference between a paragraph's end and a sentence's.
    const float shift = shifts[piece.sentence];
    return rank / 2 + noShift + (strongestShift - noShift) * shift * shift;
}

} // namespace chunkscope::cost
