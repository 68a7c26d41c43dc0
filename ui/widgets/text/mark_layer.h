#pragma once

#include "core/base/span.h"
#include "ui/widgets/text/text_layer.h"

#include <QRectF>

#include <memory>
#include <vector>

namespace chunkscope {
struct Document;
}

namespace chunkscope::ui {

/// Draws on stretches of one document's text, for as long as its view shows that document.
class MarkLayer : public TextLayer {
public:
    enum class Look {
        Whole,     ///< evidence in one chunk: a solid underline
        Cut,       ///< evidence in several: a broken one
        Lost,      ///< in no chunk: hatched
        Retrieved, ///< lit up, with its label before it; all other text is dimmed
    };

    struct Mark {
        Span span;
        Look look = Look::Whole;
        /// Plain text.
        QString tip;
        QString label;
    };

    /// The layer must be added to this view.
    explicit MarkLayer(TextView& view) : view_(view) {}

    void setMarks(std::shared_ptr<const Document> document, std::vector<Mark> marks);
    /// Those that meet the span, in the order of their starts.
    std::vector<const Mark*> marksIn(Span span) const;

    /// Marks a line's worth of evidence, with any look but `Retrieved`.
    static void paintEvidence(QPainter& painter, const QRectF& box, Look look);

    void paintOver(QPainter& painter, const TextView& view) override;
    QString hoverText(const TextHit& hit, const TextView& view) override;

private:
    void dimTheRest(QPainter& painter, const std::vector<const Mark*>& lit) const;
    void paintLabel(QPainter& painter, const Mark& mark, const QRectF& line) const;

    TextView& view_;
    std::shared_ptr<const Document> document_;
    std::vector<Mark> marks_;
    /// For each mark, the furthest end so far.
    std::vector<std::size_t> reach_;
};

} // namespace chunkscope::ui
