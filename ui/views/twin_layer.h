#pragma once

#include "ui/views/text_layer.h"

namespace chunkscope::ui {

class State;

/// Dims the text that `dedupe` leaves out of exports, and leads from a chunk to its twin.
class TwinLayer : public TextLayer {
public:
    explicit TwinLayer(State& state) : state_(state) {}

    void paintOver(QPainter& painter, const TextView& view) override;
    QString hoverText(const TextHit& hit, const TextView& view) override;
    void addActions(QMenu& menu, const TextHit& hit, TextView& view) override;

private:
    bool shows(const TextView& view) const;

    State& state_;
};

} // namespace chunkscope::ui
