#pragma once

#include "ui/shell/ids.h"

#include <QWidget>

#include <functional>

class QBoxLayout;

namespace chunkscope::ui {

class Shell;

/// A presentation's controls, in three rows: how the text is cut and counted, the context budget, and the ways to
/// lessons, views, a query and the panels. Each has a key with Alt. The first two rows leave their room to a view
/// that they have little to do with.
class PresentationBar : public QWidget {
public:
    /// Its button and Esc call `leave`.
    PresentationBar(Shell& shell, const std::function<void()>& leave);

    /// Where the buttons of the views go.
    QBoxLayout& roomForViews() const { return *roomForViews_; }

    /// In a view without the size slider, the view gets the focus.
    void focusSize();

private:
    QWidget* showOnlyIn(const Views& views, QBoxLayout* row);
    QBoxLayout* makeChunkingRow();
    QBoxLayout* makeBudgetRow();
    QBoxLayout* makeNavigationRow(const std::function<void()>& leave);

    Shell& shell_;
    QBoxLayout* roomForViews_;
    QWidget* sizeSlider_ = nullptr;
};

} // namespace chunkscope::ui
