#include "ui/features/cleaning/line_pairs.h"

#include "ui/widgets/text/paragraph.h"
#include "ui/widgets/text/segments.h"
#include "ui/widgets/text/text_view.h"

namespace chunkscope::ui {

namespace {

/// In bytes. Separates what can be laid out within a frame from texts that have no lines in common, as after Flatten.
constexpr std::size_t farthestPair = 16'000;

/// A very long line is laid out in pieces, which start at other words on each side.
bool startsLine(std::string_view text, std::size_t offset) {
    return offset == 0 || text[offset - 1] == '\n';
}

/// The pixels down to the line of `to`, without gaps: from the line that starts at `from`, or from the text's edge.
int distance(const Document& document, const TextView& view, std::size_t from, bool fromEdge, std::size_t to) {
    const QFont font = view.textFont();
    int pixels = 0;
    for (std::size_t at = from; at < document.text.size();) {
        const Paragraph paragraph(document, segmentAt(document.text, at), font, view.textColumn().width());
        if (at == from && !fromEdge)
            pixels -= qRound(paragraph.lineBox(0).top());
        at = paragraph.span().end;
        if (at > to)
            return pixels + qRound(paragraph.lineBox(paragraph.lineOf(to)).top());
        pixels += paragraph.height();
    }
    return pixels;
}

} // namespace

LinePairs::LinePairs(std::shared_ptr<const MarkedText> text, Redline::Text side, const TextView& own,
                     const TextView& other)
    : text_(std::move(text)), side_(side),
      otherSide_(side == Redline::Text::Cleaned ? Redline::Text::Extracted : Redline::Text::Cleaned), own_(own),
      other_(other) {}

std::optional<LinePairs::Pair> LinePairs::pairOf(Span line) const {
    const Redline& redline = text_->redline;
    const auto kept = redline.firstKept(line, side_);
    if (!kept || !startsLine(text_->document(side_).text, line.start))
        return std::nullopt;
    const std::size_t there = redline.convert(*kept, side_, otherSide_);
    const Span otherLine = segmentAt(text_->document(otherSide_).text, there);
    if (redline.firstKept(otherLine, otherSide_) != there ||
        !startsLine(text_->document(otherSide_).text, otherLine.start))
        return std::nullopt;
    return Pair{line.start, otherLine.start};
}

std::optional<LinePairs::Pair> LinePairs::pairBefore(std::size_t offset) const {
    for (std::size_t at = offset; offset - at <= farthestPair;) {
        if (at == 0)
            return Pair{.isEdge = true};
        const Span line = segmentAt(text_->document(side_).text, at - 1);
        at = line.start;
        if (const auto pair = pairOf(line); pair && offset - at <= farthestPair)
            return pair;
    }
    return std::nullopt;
}

int LinePairs::gapAbove(std::size_t start) const {
    const Document& own = text_->document(side_);
    const auto pair = pairOf(segmentAt(own.text, start));
    const auto above = pair ? pairBefore(start) : std::nullopt;
    if (!above || pair->other - above->other > farthestPair)
        return 0;
    return std::max(0, distance(text_->document(otherSide_), other_, above->other, above->isEdge, pair->other) -
                           distance(own, own_, above->own, above->isEdge, start));
}

LinePairs::Pair LinePairs::anchorIn(Span visible) const {
    for (std::size_t at = visible.start; at < visible.end;) {
        const Span line = segmentAt(own_.text(), at);
        if (const auto pair = line.start == at ? pairOf(line) : std::nullopt)
            return *pair;
        at = line.end;
    }
    return {visible.start, text_->redline.convert(visible.start, side_, otherSide_)};
}

void LinePairs::bringLevel(TextView& other) const {
    const Pair anchor = anchorIn(own_.visibleSpan());
    other.setTopOffset(anchor.other);
    if (const auto own = own_.caretBox(anchor.own), theirs = other.caretBox(anchor.other); own && theirs)
        other.scrollBy(qRound(theirs->top() - own->top()));
}

} // namespace chunkscope::ui
