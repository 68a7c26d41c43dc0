#pragma once

#include "core/clean/edit_list.h"
#include "ui/views/text_layer.h"

namespace chunkscope::ui {

class State;

/// Outlines the masks and the [URL] that cleaning put into the state's text, but not those that its author wrote.
class MaskLayer : public TextLayer {
public:
    explicit MaskLayer(const State& state) : state_(state) {}

    void paintOver(QPainter& painter, const TextView& view) override;
    QString hoverText(const TextHit& hit, const TextView& view) override;

private:
    std::vector<std::pair<Span, AppliedEdit>> masksInSight(const TextView& view) const;

    const State& state_;
};

} // namespace chunkscope::ui
