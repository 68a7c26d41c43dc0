#include "ui/features/pages/pages.h"

#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/chunk_layer.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/pages/page_view.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace chunkscope::ui {

namespace {

constexpr double zoomStep = 1.25;

/// The text that was read, which scrolls with the pages. It is hidden at first.
TextView* makeReadText(Session& session, PageView& pages) {
    auto* text = new TextView;
    text->setObjectName("pages-text");
    text->setAccessibleName(Tr::tr("The text that was read from the pages"));
    text->setPlaceholder(Tr::tr("No text was read."));
    text->hide();
    ChunkLayer& layer = text->addLayer<ChunkLayer>(*text);
    layer.picked = [&session](std::size_t chunk) { session.select(chunk, Session::Reveal::No); };
    QObject::connect(&session, &Session::textChanged, text, [&session, text] {
        text->setDocument({session.result().cleaned, &session.result().document()}, session.place());
    });
    QObject::connect(&session, &Session::resultChanged, text, [&] { layer.setResult(session.result()); });
    QObject::connect(&session, &Session::selectionChanged, text, [&] { layer.setSelected(session.selected()); });
    QObject::connect(&session, &Session::placeChanged, text, [&session, text] {
        if (text->isVisible() && session.place() != text->topOffset())
            text->setTopOffset(session.place());
    });
    QObject::connect(&pages, &PageView::shown, text, [&session, text] { text->setTopOffset(session.place()); });
    QObject::connect(text, &TextView::scrolled, &pages, [&session, &pages, text] {
        session.setPlace(text->topOffset());
        pages.showOffset(text->topOffset());
    });
    return text;
}

QLayout* makeBar(Session& session, PageView& pages, TextView& text) {
    QSpinBox* page = makeSpinBox(1, 1);
    page->setObjectName("page");
    page->setFixedWidth(dp(56));
    describeControl(*page, Tr::tr("Page"), Tr::tr("Goes to the page with this number."));
    QLabel* count = makeLabel();
    count->setObjectName("page-count");
    QLabel* legend = makeElidedLabel(Tr::tr("Grey text was removed in cleaning."));
    legend->setForegroundRole(QPalette::PlaceholderText);
    legend->setAlignment(Qt::AlignCenter);
    QPushButton* smaller = makeButton(Tr::tr("Smaller"), Tr::tr("Makes the pages smaller."),
                                      [&] { pages.setZoom(pages.zoom() / zoomStep); });
    QPushButton* larger = makeButton(Tr::tr("Larger"), Tr::tr("Makes the pages larger."),
                                     [&] { pages.setZoom(pages.zoom() * zoomStep); });
    QPushButton* fit =
        makeButton(Tr::tr("Fit"), Tr::tr("Fits the pages to the width of the view."), [&] { pages.setZoom(1); });
    QPushButton* read = makeButton(Tr::tr("Show Text"), Tr::tr("Shows the text that was read beside the pages."), [&] {
        text.setVisible(text.isHidden());
        text.setTopOffset(session.place());
    });
    read->setCheckable(true);

    QObject::connect(page, &QSpinBox::valueChanged, &pages, [&](int value) { pages.showPage(value - 1); });
    QObject::connect(&pages, &PageView::changed, page, [=, &pages] {
        const QSignalBlocker blocker(page);
        page->setMaximum(std::max(1, static_cast<int>(pages.pageCount())));
        page->setValue(static_cast<int>(pages.currentPage()) + 1);
        count->setText(Tr::tr("of %1").arg(number(page->maximum())));
        smaller->setEnabled(pages.zoom() > PageView::smallestZoom);
        larger->setEnabled(pages.zoom() < PageView::largestZoom);
    });

    for (QPushButton* button : {read, smaller, larger, fit})
        button->setFixedWidth(button->fontMetrics().horizontalAdvance(button->text()) + dp(18));
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(dp(12), dp(4), dp(12), dp(4));
    bar->setSpacing(dp(6));
    for (QWidget* part : QList<QWidget*>{makeLabel(Tr::tr("Page")), page, count, legend, read, smaller, larger, fit})
        bar->addWidget(part, part == legend ? 1 : 0);
    return bar;
}

} // namespace

void installPagesView(Shell& shell) {
    Session& session = shell.session();
    auto* pages = new PageView;
    pages->setObjectName("pages");
    pages->setAccessibleName(Tr::tr("Pages"));
    pages->setAccessibleDescription(Tr::tr("The pages with their chunks. Enter selects the first chunk in sight."));
    auto* view = new QWidget;
    view->setFocusProxy(pages);
    auto* column = new QVBoxLayout(view);
    column->setContentsMargins({});
    column->setSpacing(0);
    TextView* text = makeReadText(session, *pages);
    column->addLayout(makeBar(session, *pages, *text));
    column->addWidget(makeRule());
    auto* row = new QHBoxLayout;
    row->addWidget(pages, 1);
    row->addWidget(text, 1);
    column->addLayout(row, 1);
    const auto zoom = [pages](View::Zoom step) {
        pages->setZoom(step == View::Zoom::Normal ? 1
                       : step == View::Zoom::In   ? pages->zoom() * zoomStep
                                                  : pages->zoom() / zoomStep);
    };
    shell.views().add({.id = pagesView,
                       .title = Tr::tr("Pages"),
                       .tip = Tr::tr("The document's own pages, with the chunks' colours over their words."),
                       .order = 270,
                       .digit = 4,
                       .widget = view,
                       .zoom = zoom});
    shell.views().setAvailable(pagesView, false);

    QObject::connect(&session, &Session::resultChanged, pages,
                     [&session, pages] { pages->setResult(session.result()); });
    QObject::connect(&session, &Session::textChanged, pages, [&shell, &session, pages] {
        const bool otherPages = pages->pictures().pages().extracted != session.result().extracted;
        pages->setResult(session.result());
        shell.views().setAvailable(pagesView, PageRenderer::supports(session.result().extracted->format));
        if (otherPages)
            pages->showOffset(session.place());
    });
    QObject::connect(&session, &Session::selectionChanged, pages,
                     [&session, pages] { pages->setSelected(session.selected()); });
    QObject::connect(&session, &Session::revealRequested, pages, [pages](Span span) {
        if (pages->isVisible())
            pages->reveal(span);
    });
    QObject::connect(pages, &PageView::shown, pages, [&session, pages] { pages->showOffset(session.place()); });
    QObject::connect(pages, &PageView::scrolledTo, &session, &Session::setPlace);
    QObject::connect(pages, &PageView::picked, &session,
                     [&session](std::size_t chunk) { session.select(chunk, Session::Reveal::No); });
}

} // namespace chunkscope::ui
