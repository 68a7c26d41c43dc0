#pragma once

#include "core/clean/edit_list.h"
#include "ui/widgets/text/text_layer.h"

namespace chunkscope::ui {

class Session;

/// Outlines the masks and the [URL] that cleaning put into the session's text, but not those that its author wrote.
class MaskLayer : public TextLayer {
public:
    explicit MaskLayer(const Session& session) : session_(session) {}

    void paintOver(QPainter& painter, const TextView& view) override;
    QString hoverText(const TextHit& hit, const TextView& view) override;

private:
    std::vector<std::pair<Span, AppliedEdit>> masksInSight(const TextView& view) const;

    const Session& session_;
};

} // namespace chunkscope::ui
