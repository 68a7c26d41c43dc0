#pragma once

#include "core/base/span.h"

#include <QFont>
#include <QRectF>
#include <QTextLayout>

#include <vector>

namespace chunkscope {
struct Document;
}

namespace chunkscope::ui {

/// One segment of a document, laid out. Offsets are the document's bytes; points are from its own top left.
/// Chunks play no part in the layout, so new chunks never move the text.
class Paragraph {
public:
    /// `gap` is added to its padding.
    Paragraph(const Document& document, Span segment, const QFont& font, int width, int gap = 0);

    /// With its newline.
    Span span() const { return span_; }
    /// Without it.
    std::size_t textEnd() const { return span_.start + bytes_.back(); }
    bool isBlank() const { return blank_; }
    int height() const { return padding_ + lineCount() * pitch_; }
    /// The room above the first line, which headings and the starts of pages have.
    int padding() const { return padding_; }

    int lineCount() const { return layout_.lineCount(); }
    int lineOf(std::size_t offset) const;
    int lineAt(qreal y) const;
    /// The first line's includes the padding.
    int lineTop(int line) const { return line == 0 ? 0 : padding_ + line * pitch_; }
    Span lineSpan(int line) const;
    /// The box around a line's text.
    QRectF lineBox(int line) const;

    /// Adds the boxes around the span's part of a line: several where writing directions mix.
    void addBoxes(Span span, int line, std::vector<QRectF>& boxes) const;
    qreal xOf(std::size_t offset, int line) const;
    std::size_t offsetAt(qreal x, int line, QTextLine::CursorPosition mode) const;
    /// The next or previous place for the caret, within the paragraph.
    std::size_t step(std::size_t offset, bool forward, QTextLayout::CursorMode mode) const;
    Span wordAt(std::size_t offset) const;

    void drawLine(QPainter& painter, int line, QPointF origin) const;

private:
    QString displayText(std::string_view text);
    int unitOf(std::size_t offset) const;
    std::size_t offsetOf(int unit) const { return span_.start + bytes_[static_cast<std::size_t>(unit)]; }

    Span span_;
    QTextLayout layout_;
    /// For each UTF-16 unit, and for the end, its offset from the start.
    std::vector<std::uint16_t> bytes_;
    int padding_ = 0;
    int pitch_ = 0;
    bool blank_ = false;
    bool mixesDirections_ = false;
};

} // namespace chunkscope::ui
