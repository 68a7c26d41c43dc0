#pragma once

// The text view, which shows a document of any size at the same cost. Start at `TextView` below. To draw on its text or
// to answer the mouse there, write a `TextLayer` (text_layer.h); mark_layer.h is a ready one for marked passages.

#include "core/base/span.h"
#include "ui/widgets/text/text_layer.h"

#include <QAbstractScrollArea>

#include <functional>
#include <map>
#include <memory>
#include <vector>

class QTimer;

namespace chunkscope {
struct Document;
}

namespace chunkscope::ui {

class Paragraph;

/// Shows any Document, read-only, under and over its layers. It scrolls by text offset and lays out only what is in
/// sight, so nothing in it depends on the text's length. Offsets are bytes; points and boxes are the viewport's.
class TextView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit TextView(QWidget* parent = nullptr);
    ~TextView() override;

    /// Shows the document, which may be null, with the line of `top` at the top. For one that is part of another
    /// object, use shared_ptr's aliasing constructor: `{result.cleaned, &result.document()}`.
    void setDocument(std::shared_ptr<const Document> document, std::size_t top = 0);
    const std::shared_ptr<const Document>& document() const { return document_; }
    std::string_view text() const;

    /// Makes a layer, which the view owns.
    template <class Layer, class... Arguments>
    Layer& addLayer(Arguments&&... arguments) {
        layers_.push_back(std::make_unique<Layer>(std::forward<Arguments>(arguments)...));
        return static_cast<Layer&>(*layers_.back());
    }

    /// Room at the left for layers to draw in, at a zoom of 1.
    void setGutterWidth(int pixels);
    int gutterWidth() const { return gutter_; }
    /// `gapAbove` gives the pixels to leave free above the paragraph that starts at an offset, as for lining it up with
    /// another view. Set it again when its answers change.
    void setGaps(std::function<int(std::size_t start)> gapAbove);
    void setZoom(double zoom);
    double zoom() const { return zoom_; }
    /// Shown in the middle while there is no text.
    void setPlaceholder(const QString& text);

    std::size_t topOffset() const { return top_; }
    /// Puts the offset's line at the top, without sending `scrolled`.
    void setTopOffset(std::size_t offset);
    void scrollTo(std::size_t offset);
    void scrollBy(int pixels);
    /// Scrolls only if the span, or as much of its start as fits, is out of sight.
    void reveal(Span span);

    Span selection() const { return {std::min(anchor_, caret_), std::max(anchor_, caret_)}; }
    std::size_t caret() const { return caret_; }
    void setSelection(Span span);
    void copy() const;

    /// From the start of the first line in sight to the end of the last.
    Span visibleSpan() const;
    /// The boxes around the span's text that is in sight, from the top down.
    std::vector<QRectF> boxes(Span span) const;
    /// A box without width at the place before a character, if its line is in sight.
    std::optional<QRectF> caretBox(std::size_t offset) const;
    /// Room for a note on the offset's line, if that is in sight: the gap above it, else what is free beside it.
    std::optional<QRectF> roomNear(std::size_t offset) const;
    /// The column of the text. The gutter is to its left.
    QRect textColumn() const;
    QFont textFont() const;
    TextHit hitAt(QPointF point) const;
    /// What the layers say about a point, as plain text.
    QString hoverText(QPointF point) const;

signals:
    void documentChanged();
    /// The reader has gone elsewhere. Not sent by setDocument, setTopOffset, zooming or resizing.
    void scrolled();
    /// `visibleSpan` may have changed, for any reason.
    void viewChanged();
    void selectionChanged();
    /// The user put the caret somewhere, by a click or a key.
    void caretMoved(std::size_t offset);
    void zoomChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    bool viewportEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    using ParagraphPointer = std::shared_ptr<const Paragraph>;

    /// A line in sight. `y` is the top of its paragraph.
    struct Line {
        ParagraphPointer paragraph;
        int index = 0;
        int y = 0;
        Span span;
    };

    ParagraphPointer paragraphAt(std::size_t offset) const;
    const Line* lineInSight(std::size_t offset) const;
    void layOutAgain();
    void place(std::size_t offset, int y);
    void arrange(ParagraphPointer paragraph, int y);
    void rememberTop();
    void paintPageBreaks(QPainter& painter) const;

    void handleMouse(const QMouseEvent& event);
    void dragSelection();
    void moveCaret(std::size_t offset, bool extend);
    std::optional<std::size_t> caretTarget(const QKeyEvent& event);
    std::size_t stepped(bool forward, bool byWord) const;
    std::size_t lineStepped(bool down);

    std::shared_ptr<const Document> document_;
    std::vector<std::unique_ptr<TextLayer>> layers_;
    /// By their starts.
    mutable std::map<std::size_t, ParagraphPointer> paragraphs_;
    std::vector<Line> lines_;
    /// The reader's place: the line of `top_` begins `topShift_` pixels above the viewport.
    std::size_t top_ = 0;
    int topShift_ = 0;
    bool settingScrollBar_ = false;
    int gutter_ = 0;
    std::function<int(std::size_t)> gapAbove_;
    double zoom_ = 1;
    QString placeholder_;

    std::size_t anchor_ = 0;
    std::size_t caret_ = 0;
    /// Where Up and Down aim, so that short lines do not pull the caret aside.
    std::optional<qreal> caretX_;
    TextLayer* grabber_ = nullptr;
    QPointF dragPoint_;
    QTimer* dragTimer_;
};

} // namespace chunkscope::ui
