#include "ui/widgets/text/paragraph.h"

#include "core/base/utf8.h"
#include "core/text/document.h"
#include "ui/widgets/theme.h"

#include <QFontDatabase>
#include <QFontInfo>
#include <QFontMetricsF>
#include <QGlyphRun>
#include <QTextBoundaryFinder>

#include <algorithm>

namespace chunkscope::ui {

namespace {

// Heights, as multiples of the type size. A blank line has just room for a chunk's context.
constexpr double prosePitch = 1.6;
constexpr double blankPitch = 1.05;
constexpr double pagePadding = 0.9;
constexpr std::array headingScales{1.35, 1.2, 1.08};
/// Lies between the text and its ground in both themes, so that a layout outlasts a change of theme.
constexpr QRgb markGrey = 0x808794;

const Block* blockOver(const Document& document, Span span) {
    const auto after = std::partition_point(document.blocks.begin(), document.blocks.end(),
                                            [&](const Block& block) { return block.span.start < span.end; });
    return after != document.blocks.begin() && (after - 1)->span.end > span.start ? &*(after - 1) : nullptr;
}

bool isVerbatim(const Block* block) {
    return block &&
           (block->kind == BlockKind::Code || block->kind == BlockKind::Table || block->kind == BlockKind::Row);
}

QFont fontFor(const Block* block, const QFont& body) {
    if (block && block->kind == BlockKind::Heading)
        return scaled(body, headingScales[std::clamp<std::size_t>(block->level, 1, headingScales.size()) - 1], true);
    if (!isVerbatim(block))
        return body;
    static const QString family = QFontDatabase::systemFont(QFontDatabase::FixedFont).family();
    QFont font = scaled(body, 0.88);
    font.setFamilies({family});
    font.setStyleHint(QFont::Monospace);
    return font;
}

/// Control characters are shown by their pictures, but for those that only end a line or a page.
char32_t visible(char32_t point, bool last) {
    constexpr char32_t controlPictures = 0x2400;
    constexpr char32_t zeroWidthSpace = 0x200B;
    if (point == '\f' || (point == '\r' && last))
        return zeroWidthSpace;
    if (point == 0x2028 || point == 0x2029)
        return U'¶';
    return point < ' ' && point != '\t' ? controlPictures + point : point;
}

/// Markdown's marks are text like any other, and are counted, but they should not draw the eye.
QList<QTextLayout::FormatRange> dimmedMarks(const Block* block, const QString& text) {
    QList<QTextLayout::FormatRange> ranges;
    if (!block || block->kind == BlockKind::Paragraph)
        return ranges;
    QTextCharFormat dim;
    dim.setForeground(QColor(markGrey));
    const auto runOf = [&](qsizetype from, QStringView marks) {
        qsizetype end = from;
        while (end < text.size() && marks.contains(text[end]))
            ++end;
        return static_cast<int>(end - from);
    };
    const bool inTable = block->kind == BlockKind::Table || block->kind == BlockKind::Row;
    if (block->kind == BlockKind::Heading)
        ranges.append({0, runOf(0, u"#="), dim});
    else if (inTable ? runOf(0, u"|-: ") == text.size() : text.startsWith("```"))
        ranges.append({0, static_cast<int>(text.size()), dim});
    else if (inTable)
        for (qsizetype at = text.indexOf('|'); at >= 0; at = text.indexOf('|', at + 1))
            ranges.append({static_cast<int>(at), 1, dim});
    return ranges;
}

} // namespace

Paragraph::Paragraph(const Document& document, Span segment, const QFont& font, int width, int gap)
    : span_(segment), padding_(gap) {
    std::string_view text = segment.of(document.text);
    if (text.ends_with('\n'))
        text.remove_suffix(1);
    blank_ = trimmed(text).empty();
    const Block* block = blockOver(document, segment);
    // A heading that cleaning has run into its neighbours does not make them all headings.
    if (block && !block->span.contains(trimmed(document.text, segment)) && !isVerbatim(block))
        block = nullptr;
    layout_.setText(displayText(text));
    layout_.setFont(fontFor(block, font));
    layout_.setFormats(dimmedMarks(block, layout_.text()));
    layout_.setCacheEnabled(true);

    const int size = QFontInfo(font).pixelSize();
    pitch_ = qRound(blank_ ? size * blankPitch : QFontInfo(layout_.font()).pixelSize() * prosePitch);
    const auto page = std::upper_bound(document.pageStarts.begin(), document.pageStarts.end(), segment.start);
    if (segment.start == 0 || (page != document.pageStarts.begin() && *(page - 1) == segment.start))
        padding_ += qRound(size * pagePadding);

    const bool rightToLeft = mixesDirections_ && !isVerbatim(block) && layout_.text().isRightToLeft();
    const QFontMetricsF metrics(layout_.font());
    QTextOption option(Qt::AlignAbsolute | (rightToLeft ? Qt::AlignRight : Qt::AlignLeft));
    option.setTextDirection(rightToLeft ? Qt::RightToLeft : Qt::LeftToRight);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setTabStopDistance(4 * metrics.horizontalAdvance('0'));
    layout_.setTextOption(option);
    // Every line has the same baseline and pitch, whatever fonts stand in for its scripts.
    const int baseline = qRound((pitch_ + metrics.ascent() - metrics.descent()) / 2);
    layout_.beginLayout();
    for (QTextLine line = layout_.createLine(); line.isValid(); line = layout_.createLine()) {
        line.setLineWidth(width);
        line.setPosition({0, padding_ + line.lineNumber() * pitch_ + baseline - line.ascent()});
    }
    layout_.endLayout();
}

QString Paragraph::displayText(std::string_view text) {
    QString shown;
    shown.reserve(static_cast<qsizetype>(text.size()));
    bytes_.reserve(text.size() + 1);
    for (std::size_t at = 0; at < text.size();) {
        const auto [point, size] = decodeAt(text, at);
        for (const char16_t unit : QChar::fromUcs4(visible(point, at + size == text.size()))) {
            shown += QChar(unit);
            bytes_.push_back(static_cast<std::uint16_t>(at));
        }
        const auto direction = QChar::direction(point);
        mixesDirections_ |= direction == QChar::DirR || direction == QChar::DirAL || direction == QChar::DirRLO;
        at += size;
    }
    bytes_.push_back(static_cast<std::uint16_t>(text.size()));
    return shown;
}

int Paragraph::unitOf(std::size_t offset) const {
    const std::size_t inside = std::clamp(offset, span_.start, textEnd()) - span_.start;
    return static_cast<int>(std::lower_bound(bytes_.begin(), bytes_.end(), inside) - bytes_.begin());
}

int Paragraph::lineOf(std::size_t offset) const {
    const QTextLine line = layout_.lineForTextPosition(unitOf(offset));
    return line.isValid() ? line.lineNumber() : lineCount() - 1;
}

int Paragraph::lineAt(qreal y) const {
    return std::clamp(static_cast<int>((y - padding_) / pitch_), 0, lineCount() - 1);
}

Span Paragraph::lineSpan(int line) const {
    const QTextLine laid = layout_.lineAt(line);
    return {offsetOf(laid.textStart()), offsetOf(laid.textStart() + laid.textLength())};
}

QRectF Paragraph::lineBox(int line) const {
    const QRectF text = layout_.lineAt(line).naturalTextRect();
    return {text.left(), padding_ + line * pitch_ + 1.0, text.width(), pitch_ - 2.0};
}

void Paragraph::addBoxes(Span span, int line, std::vector<QRectF>& boxes) const {
    const Span whole = lineSpan(line);
    if (!span.intersects(whole) || whole.empty())
        return;
    const QRectF box = lineBox(line);
    const auto add = [&](qreal left, qreal right) {
        left = std::max(left, box.left());
        right = std::min(right, box.right());
        if (left < right)
            boxes.emplace_back(QPointF(qRound(left), box.top()), QPointF(qRound(right), box.bottom()));
    };
    if (span.contains(whole))
        return add(box.left(), box.right());
    const QTextLine laid = layout_.lineAt(line);
    const int from = unitOf(std::max(span.start, whole.start));
    const int to = unitOf(std::min(span.end, whole.end));
    if (!mixesDirections_)
        return add(laid.cursorToX(from), laid.cursorToX(to));

    // Reordering may scatter the span, and each change of font starts a run: join the runs that touch.
    std::vector<std::pair<qreal, qreal>> cells;
    for (const QGlyphRun& run : laid.glyphRuns(from, to - from))
        cells.emplace_back(run.boundingRect().left(), run.boundingRect().right());
    std::sort(cells.begin(), cells.end());
    for (std::size_t i = 0; i < cells.size();) {
        auto [left, right] = cells[i];
        for (++i; i < cells.size() && cells[i].first <= right + 1; ++i)
            right = std::max(right, cells[i].second);
        add(left, right);
    }
}

qreal Paragraph::xOf(std::size_t offset, int line) const {
    return layout_.lineAt(line).cursorToX(unitOf(offset));
}

std::size_t Paragraph::offsetAt(qreal x, int line, QTextLine::CursorPosition mode) const {
    return offsetOf(layout_.lineAt(line).xToCursor(x, mode));
}

std::size_t Paragraph::step(std::size_t offset, bool forward, QTextLayout::CursorMode mode) const {
    const int unit = unitOf(offset);
    return offsetOf(forward ? layout_.nextCursorPosition(unit, mode) : layout_.previousCursorPosition(unit, mode));
}

Span Paragraph::wordAt(std::size_t offset) const {
    QTextBoundaryFinder words(QTextBoundaryFinder::Word, layout_.text());
    words.setPosition(unitOf(offset));
    const qsizetype end = words.toNextBoundary();
    if (end < 0)
        return {offset, offset};
    return {offsetOf(static_cast<int>(words.toPreviousBoundary())), offsetOf(static_cast<int>(end))};
}

void Paragraph::drawLine(QPainter& painter, int line, QPointF origin) const {
    layout_.lineAt(line).draw(&painter, origin);
}

} // namespace chunkscope::ui
