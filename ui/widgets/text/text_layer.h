#pragma once

#include <QPointF>
#include <QString>

#include <optional>

class QKeyEvent;
class QMenu;
class QMouseEvent;
class QPainter;

namespace chunkscope::ui {

class TextView;

/// What lies under a point of a text view.
struct TextHit {
    /// In the viewport.
    QPointF point;
    /// The nearest place between characters, and the start of the nearest character.
    std::size_t caret = 0;
    std::size_t character = 0;
    /// The point is on a line's text, not beside it.
    bool onText = false;
    bool inGutter = false;
};

/// Something drawn with a text view's text, and its answers to the user. Override what you need. Layers paint in the
/// order in which they were added, and are asked about input in the opposite order. A layer should look only at what
/// meets `view.visibleSpan()`, found by search, and call `view.viewport()->update()` when its data changes.
class TextLayer {
public:
    virtual ~TextLayer() = default;

    virtual void paintUnder(QPainter&, const TextView&) {}
    virtual void paintOver(QPainter&, const TextView&) {}

    /// Plain text. Those of all layers are shown together.
    virtual QString hoverText(const TextHit&, const TextView&) { return {}; }
    virtual std::optional<Qt::CursorShape> cursorAt(const TextHit&, const TextView&) { return std::nullopt; }

    /// Presses, double clicks, moves and releases. True keeps the event from the layers below and from the view's own
    /// selecting. A layer that takes a press gets all events up to the release.
    virtual bool mouseEvent(const QMouseEvent&, const TextHit&, TextView&) { return false; }
    virtual bool keyPress(const QKeyEvent&, TextView&) { return false; }

    /// Adds to the context menu.
    virtual void addActions(QMenu&, const TextHit&, TextView&) {}
};

} // namespace chunkscope::ui
