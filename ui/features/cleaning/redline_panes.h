#pragma once

#include "ui/features/cleaning/redline_layer.h"

#include <QWidget>

#include <array>
#include <functional>

class QGridLayout;

namespace chunkscope::ui {

/// A redline on screen: as one marked text, or as the extracted text beside the cleaned one, line by line.
class RedlinePanes : public QWidget {
public:
    RedlinePanes();

    /// It shows the marked text, or side by side the extracted one.
    TextView& mainText() const { return *views_.front(); }

    /// `placeholder` is shown while `text` is null.
    void setText(std::shared_ptr<const MarkedText> text, const QString& placeholder);
    void setSideBySide(bool sideBySide);
    void setRule(std::optional<Rule> rule);
    void setCurrent(std::optional<std::size_t> mark);

    // These need a text.

    std::size_t top(Redline::Text text) const;
    void setTop(std::size_t offset, Redline::Text text);
    void reveal(Span span, Redline::Text text);
    /// Brings the mark into sight, and puts the cursor before it.
    void goTo(const Redline::Mark& mark);
    /// In the marked text, whatever is shown.
    Span inSight() const;
    std::size_t caret() const;

    std::function<void()> scrolled;
    /// The user has put the cursor on this mark, or on none.
    std::function<void(std::optional<std::size_t> mark)> pointedAt;

protected:
    void changeEvent(QEvent* event) override;

private:
    Redline::Text shownBy(std::size_t side) const;
    void connectSide(std::size_t side);
    void showTexts();
    void fitGutter();
    void lineUp();
    void follow(std::size_t leader);

    std::array<TextView*, 2> views_;
    std::array<RedlineLayer*, 2> layers_{};
    /// What shows only side by side.
    QList<QWidget*> secondParts_;
    QGridLayout* grid_;
    std::shared_ptr<const MarkedText> text_;
    bool sideBySide_ = false;
    /// Each side's width and font when the gaps were last worked out.
    std::array<std::pair<int, QFont>, 2> linedUpFor_;
};

} // namespace chunkscope::ui
