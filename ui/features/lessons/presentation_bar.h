#pragma once

#include <QWidget>

#include <functional>

class QBoxLayout;

namespace chunkscope::ui {

class Shell;

/// A presentation's controls, in three rows: how the text is cut and counted, the context budget, and the ways to
/// lessons, views, a query and the panels. Each has a key with Alt.
class PresentationBar : public QWidget {
public:
    /// Its button and Esc call `leave`.
    PresentationBar(Shell& shell, const std::function<void()>& leave);

    /// Where the buttons of the views go.
    QBoxLayout& roomForViews() const { return *roomForViews_; }

private:
    QBoxLayout* makeChunkingRow();
    QBoxLayout* makeBudgetRow();
    QBoxLayout* makeNavigationRow(const std::function<void()>& leave);

    Shell& shell_;
    QBoxLayout* roomForViews_;
};

} // namespace chunkscope::ui
