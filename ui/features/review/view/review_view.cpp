#include "ui/features/review/view/review_view.h"

#include "ui/features/review/verdict_box.h"
#include "ui/features/review/view/chunk_pane.h"
#include "ui/features/review/view/review_list.h"
#include "ui/features/review/view/source_pane.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QSplitter>

namespace chunkscope::ui {

namespace {

/// In hundredths of the view's width: the list, the chunk and the source.
constexpr std::array columnShares{22, 35, 43};

QLayout* makeSteps(Session& session, Judging& judging, ReviewList& list) {
    const auto step = [&session, &list](bool forward) {
        if (const auto chunk = list.listedBeside(*session.selected(), forward))
            session.select(*chunk);
    };
    QPushButton* previous =
        makeButton(Tr::tr("Previous"), Tr::tr("Goes to the chunk before, without a verdict."), [step] { step(false); });
    QPushButton* next =
        makeButton(Tr::tr("Next"), Tr::tr("Goes to the next chunk, without a verdict."), [step] { step(true); });
    QPushButton* unreviewed =
        makeButton(Tr::tr("Next Unreviewed"),
                   Tr::tr("Goes to the next chunk that you have not judged, in this document or the next. (U)"),
                   [&judging] { judging.goToUnreviewed(); });
    previous->setObjectName("review-previous");
    next->setObjectName("review-next");
    list.moved = [=, &session, &judging, &list] {
        previous->setEnabled(session.selected() && list.listedBeside(*session.selected(), false));
        next->setEnabled(session.selected() && list.listedBeside(*session.selected(), true));
        unreviewed->setEnabled(judging.possible());
    };
    auto* row = new QHBoxLayout;
    row->setSpacing(dp(8));
    for (QPushButton* button : {previous, next, unreviewed}) {
        button->setFocusPolicy(Qt::TabFocus);
        row->addWidget(button, 1);
    }
    return row;
}

} // namespace

void installReviewView(Shell& shell, Judging& judging, QAction& listsAll) {
    Session& session = shell.session();
    auto* list = new ReviewList(session, listsAll);
    auto* box = new VerdictBox(session, judging, "review-view");
    auto* controls = new QVBoxLayout;
    controls->setSpacing(dp(6));
    controls->addWidget(box);
    controls->addLayout(makeSteps(session, judging, *list));
    auto* chunk = new ChunkPane(session, controls);
    auto* source = new SourcePane(session);
    judging.setReviewView(*box, [list](std::size_t after) { return list->listedBeside(after, true); });

    auto* view = new QSplitter;
    view->setHandleWidth(1);
    view->setChildrenCollapsible(false);
    QList<int> sizes;
    for (QWidget* column : QList<QWidget*>{list, chunk, source}) {
        view->addWidget(column);
        // The splitter shares out its width in proportion to sizes that are too large for it.
        sizes << 100 * columnShares.at(static_cast<std::size_t>(sizes.size()));
    }
    view->setSizes(sizes);

    // Copy and Find act on the source's text, so what is selected in the chunk is selected there too.
    QObject::connect(&chunk->text(), &TextView::selectionChanged, source, [chunk, source] {
        if (chunk->text().hasFocus())
            source->text().setSelection(chunk->selectionInDocument());
    });
    QObject::connect(&source->text(), &TextView::zoomChanged, chunk,
                     [chunk, source] { chunk->text().setZoom(source->text().zoom()); });
    shell.views().add({.id = reviewView,
                       .title = Tr::tr("Review"),
                       .tip = Tr::tr("One chunk at a time beside its source, to accept, flag or exclude."),
                       .order = 600,
                       .digit = 8,
                       .widget = view,
                       .text = &source->text(),
                       .focus = list,
                       .zoom = [source](View::Zoom step) { source->zoom(step); }});
    // The source's text may be hidden behind its page, and the arrow keys should step through the chunks.
    QObject::connect(&shell.views(), &ViewStack::viewChanged, view, [&shell, list] {
        if (shell.views().current().id == reviewView && !isTyping(shell))
            list->setFocus();
    });
}

} // namespace chunkscope::ui
