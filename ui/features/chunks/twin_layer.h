#pragma once

#include "ui/widgets/text/text_layer.h"

namespace chunkscope::ui {

class Session;

/// Dims the text that `dedupe` leaves out of exports, and leads from a chunk to its twin.
class TwinLayer : public TextLayer {
public:
    explicit TwinLayer(Session& session) : session_(session) {}

    void paintOver(QPainter& painter, const TextView& view) override;
    QString hoverText(const TextHit& hit, const TextView& view) override;
    void addActions(QMenu& menu, const TextHit& hit, TextView& view) override;

private:
    bool shows(const TextView& view) const;

    Session& session_;
};

} // namespace chunkscope::ui
