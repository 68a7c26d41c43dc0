#include "ui/pages/pages_view.h"

#include "ui/pages/page_view.h"
#include "ui/panels/controls.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/theme.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>

namespace chunkscope::ui {

namespace {

constexpr double zoomStep = 1.25;

QLayout* makeBar(PageView& pages) {
    QSpinBox* page = makeSpinBox(1, 1);
    page->setObjectName("page");
    page->setFixedWidth(dp(56));
    describeControl(*page, "Page", "Goes to the page with this number.");
    QLabel* count = makeLabel();
    count->setObjectName("page-count");
    QLabel* legend = makeNote("Striped: overlap. Grey: removed in cleaning.");
    legend->setAlignment(Qt::AlignCenter);
    QPushButton* smaller =
        makeButton("Smaller", "Makes the pages smaller.", [&] { pages.setZoom(pages.zoom() / zoomStep); });
    QPushButton* larger =
        makeButton("Larger", "Makes the pages larger.", [&] { pages.setZoom(pages.zoom() * zoomStep); });
    QPushButton* fit = makeButton("Fit", "Fits the pages to the width of the view.", [&] { pages.setZoom(1); });

    QObject::connect(page, &QSpinBox::valueChanged, &pages, [&](int value) { pages.showPage(value - 1); });
    QObject::connect(&pages, &PageView::changed, page, [=, &pages] {
        const QSignalBlocker blocker(page);
        page->setMaximum(std::max(1, static_cast<int>(pages.pageCount())));
        page->setValue(static_cast<int>(pages.currentPage()) + 1);
        count->setText("of " + number(page->maximum()));
        smaller->setEnabled(pages.zoom() > PageView::smallestZoom);
        larger->setEnabled(pages.zoom() < PageView::largestZoom);
    });

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(dp(12), dp(4), dp(12), dp(4));
    bar->setSpacing(dp(6));
    for (QWidget* part : QList<QWidget*>{makeLabel("Page"), page, count, legend, smaller, larger, fit})
        bar->addWidget(part, part == legend ? 1 : 0);
    return bar;
}

/// The View menu's zoom acts on a view's text, and this view has none.
void followZoomActions(PageView& pages, QMenu& menu) {
    QObject::connect(&menu, &QMenu::triggered, &pages, [&](const QAction* action) {
        if (!pages.isVisible())
            return;
        if (action->objectName() == "Zoom In")
            pages.setZoom(pages.zoom() * zoomStep);
        else if (action->objectName() == "Zoom Out")
            pages.setZoom(pages.zoom() / zoomStep);
        else if (action->objectName() == "Normal Size")
            pages.setZoom(1);
    });
}

} // namespace

void installPagesView(Workbench& bench) {
    State& state = bench.state();
    auto* pages = new PageView;
    pages->setObjectName("pages");
    pages->setAccessibleName("Pages");
    pages->setAccessibleDescription("The pages with their chunks. Enter selects the first chunk in sight.");
    auto* view = new QWidget;
    view->setFocusProxy(pages);
    auto* column = new QVBoxLayout(view);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(makeBar(*pages));
    column->addWidget(makeRule());
    column->addWidget(pages, 1);
    bench.addView("pages", "Pages", "The document's own pages, with the chunks' colours over their words.", view);
    bench.setViewAvailable("pages", false);

    QObject::connect(&state, &State::resultChanged, pages, [&state, pages] { pages->setResult(state.result()); });
    QObject::connect(&state, &State::textChanged, pages, [&bench, &state, pages] {
        const bool otherPages = pages->pictures().pages().extracted != state.result().extracted;
        pages->setResult(state.result());
        bench.setViewAvailable("pages", PageRenderer::supports(state.result().extracted->format));
        if (otherPages)
            pages->showOffset(state.place());
    });
    QObject::connect(&state, &State::selectionChanged, pages,
                     [&state, pages] { pages->setSelected(state.selected()); });
    QObject::connect(&state, &State::revealRequested, pages, [pages](Span span) {
        if (pages->isVisible())
            pages->reveal(span);
    });
    QObject::connect(pages, &PageView::shown, pages, [&state, pages] { pages->showOffset(state.place()); });
    QObject::connect(pages, &PageView::scrolledTo, &state, &State::setPlace);
    QObject::connect(pages, &PageView::picked, &state,
                     [&state](std::size_t chunk) { state.select(chunk, State::Reveal::No); });
    followZoomActions(*pages, bench.menu(Workbench::Menu::View));
}

} // namespace chunkscope::ui
