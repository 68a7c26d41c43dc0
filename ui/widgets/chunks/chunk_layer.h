#pragma once

// How chunks are shown wherever they appear. Start at `ChunkLayer` below, which colours them on a text view. The table,
// the minimap and the budget bar are widgets of their own, and chunk_wording.h puts a chunk into words.

#include "core/pipeline/result.h"
#include "ui/widgets/text/text_layer.h"

#include <QBrush>
#include <QRectF>

#include <functional>

namespace chunkscope::ui {

/// How text that two chunks share is filled.
QBrush stripes(const QColor& first, const QColor& second, qreal pixelRatio);
/// Marks a line's worth of text that the embedding model would cut off.
void paintCutOff(QPainter& painter, const QRectF& box);

/// Draws any result's chunks on a view of its cleaned text: colours, boundaries, overlap, context, what the embedding
/// model would cut off, and the gutter.
class ChunkLayer : public TextLayer {
public:
    /// Makes room for the gutter in the view, to which the layer must be added.
    explicit ChunkLayer(TextView& view);

    /// A result without chunks draws nothing.
    void setResult(Result result);
    void setSelected(std::optional<std::size_t> chunk);

    /// Called when the user picks a chunk, in the gutter or by putting the caret into it.
    std::function<void(std::size_t chunk)> picked;

    void paintUnder(QPainter& painter, const TextView& view) override;
    void paintOver(QPainter& painter, const TextView& view) override;
    QString hoverText(const TextHit& hit, const TextView& view) override;
    std::optional<Qt::CursorShape> cursorAt(const TextHit& hit, const TextView& view) override;
    bool mouseEvent(const QMouseEvent& event, const TextHit& hit, TextView& view) override;
    void addActions(QMenu& menu, const TextHit& hit, TextView& view) override;

private:
    /// The gutter's entry for the chunks that start on one line, of which it shows one.
    struct Label {
        std::size_t chunk = 0;
        std::size_t first = 0;
        std::size_t count = 0;
        QRectF box;
    };

    bool shows() const;
    /// From the last chunk that starts at or above the top of the view to the first that starts below it.
    std::pair<std::size_t, std::size_t> chunksInSight() const;
    std::vector<Label> labels() const;
    std::optional<Label> labelAt(QPointF point) const;
    std::optional<QRectF> contextBox(const Label& label) const;
    void paintFill(QPainter& painter, std::size_t chunk) const;
    void paintStart(QPainter& painter, std::size_t chunk) const;
    void paintContext(QPainter& painter, const Label& label) const;

    TextView& view_;
    Result result_;
    std::optional<std::size_t> selected_;
};

} // namespace chunkscope::ui
