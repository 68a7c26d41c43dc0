#pragma once

#include "core/clean/redline.h"
#include "ui/widgets/text/text_layer.h"

#include <QColor>

#include <memory>

namespace chunkscope::ui {

/// A redline, with the texts that it was made of.
struct MarkedText {
    std::shared_ptr<const Document> extracted;
    std::shared_ptr<const Cleaned> cleaned;
    Redline redline;

    const Document& document(Redline::Text text) const;
    /// Each rule of a mark with its reason, one a line.
    QStringList reasonsFor(const Redline::Mark& mark) const;
    /// "“cafÃ©” became “café”"
    QString changeOf(const Redline::Mark& mark) const;
};

QColor ruleColor(Rule rule);

/// Strikes through what cleaning removed and underlines what it put in, in the rule's colour. The gutter names the
/// rule, so that colour is not needed.
class RedlineLayer : public TextLayer {
public:
    explicit RedlineLayer(TextView& view) : view_(view) {}

    /// The view must show that one of the redline's texts. The cleaned text has no gutter.
    void setText(std::shared_ptr<const MarkedText> text, Redline::Text shown);
    /// The marks of other rules are faint.
    void setRule(std::optional<Rule> rule);
    void setCurrent(std::optional<std::size_t> mark);

    void paintUnder(QPainter& painter, const TextView& view) override;
    void paintOver(QPainter& painter, const TextView& view) override;
    QString hoverText(const TextHit& hit, const TextView& view) override;

private:
    /// A part of a mark on one line.
    struct Piece {
        const Redline::Mark* mark;
        QRectF box;
        bool inserted;
        /// A line end, which the text view does not draw.
        bool lineEnd = false;
    };

    std::vector<Piece> pieces() const;
    void addPieces(const Redline::Mark& mark, Span whole, bool inserted, std::vector<Piece>& pieces) const;
    bool isChosen(const Redline::Mark& mark) const { return !rule_ || mark.rules.has(*rule_); }
    QColor colorOf(const Redline::Mark& mark) const;
    void paintGutter(QPainter& painter, const std::vector<Piece>& pieces) const;

    TextView& view_;
    std::shared_ptr<const MarkedText> text_;
    Redline::Text shown_ = Redline::Text::Marked;
    std::optional<Rule> rule_;
    std::optional<std::size_t> current_;
};

} // namespace chunkscope::ui
