#pragma once

#include "core/pipeline/result.h"
#include "ui/session/chunk_index.h"

#include <QWidget>

#include <functional>

namespace chunkscope::ui {

class TextView;

/// The whole text as a strip: chunks, findings, the selection, and a frame around what a view shows. Dragging scrolls
/// the view. Its work depends on its height, not on the number of chunks.
class Minimap : public QWidget {
public:
    explicit Minimap(TextView& view, QWidget* parent = nullptr);

    void setResult(Result result, std::shared_ptr<const FindingIndex> findings);
    void setSelected(std::optional<std::size_t> chunk);

    /// Called when the user clicks a chunk or a finding's mark.
    std::function<void(std::size_t chunk)> picked;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    bool hasChunks() const { return result_.set && !result_.chunks().empty(); }
    std::size_t offsetAt(qreal y) const;
    int yOf(std::size_t offset) const;
    QRect frame() const;
    /// The gravest chunk with a finding that starts between two heights.
    std::optional<std::size_t> findingBetween(int top, int bottom) const;
    std::size_t chunkNear(int y) const;

    TextView& view_;
    Result result_;
    std::shared_ptr<const FindingIndex> findings_;
    std::optional<std::size_t> selected_;
    QRect paintedFrame_;
    /// How far below the frame's top the mouse holds it.
    int grip_ = 0;
};

} // namespace chunkscope::ui
