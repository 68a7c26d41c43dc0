#pragma once

#include "ui/widgets/view_bound.h"

#include <QScrollArea>

#include <map>
#include <vector>

class QAbstractButton;
class QBoxLayout;
class QLabel;

namespace chunkscope::ui {

/// A titled group of rows in a side panel. A click on its title folds it.
class Section : public ViewBound<QWidget> {
public:
    /// `name` is its object name, and is not translated.
    Section(const QString& name, const QString& title) : Section(name, title, Rank::Main) {}

    QString title() const;
    void setTitle(const QString& title);
    void setFolded(bool folded);
    /// Gives the keyboard's focus to its title.
    void focusTitle();
    /// Unfolds it with all its rows, and scrolls its panel to it.
    void bringIntoSight();

    /// Adds a widget of the full width, and gives it back.
    template <class Widget>
    Widget* add(Widget* widget) {
        addWidget(widget);
        return widget;
    }

    /// Adds a label with a control at the right. The row is the control's parent, for showing and hiding both.
    QLabel* addRow(const QString& label, QWidget* control);
    /// Adds a label with a value at the right, and gives the value's label.
    QLabel* addFigure(const QString& label, const QString& tip);
    /// Adds widgets side by side, of equal widths, and gives their row.
    QWidget* addSideBySide(const QList<QWidget*>& widgets);
    /// Adds a folded group for settings that few people change. Its title should name them.
    Section& addMore(const QString& name, const QString& title);

private:
    enum class Rank { Main, More };

    Section(const QString& name, const QString& title, Rank rank);
    void addWidget(QWidget* widget);

    QAbstractButton* title_;
    QWidget* body_;
    std::vector<Section*> more_;
};

/// A column of sections, which scrolls where the window is too low for them. It is on screen only while it has a
/// section to show, so ask `isWanted`, not `isHidden`, whether the user has switched it on.
class SidePanel : public ViewBound<QScrollArea> {
public:
    SidePanel(const QString& name, int width);

    /// Takes ownership. Sections stand in rising `order`.
    void addSection(Section* section, int order);
    /// From the top down.
    std::vector<Section*> sections() const;

    QSize sizeHint() const override { return minimumSize(); }

private:
    void followSections();

    QBoxLayout* column_;
    std::multimap<int, Section*> sections_;
};

} // namespace chunkscope::ui
