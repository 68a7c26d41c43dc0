#include "ui/features/lessons/step_display.h"

#include "core/lessons/figures.h"
#include "ui/features/lessons/lesson_player.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/chunk_table.h"
#include "ui/widgets/section.h"
#include "ui/widgets/text/text_layer.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QEvent>
#include <QPainter>
#include <QScrollBar>

namespace chunkscope::ui {

/// Points out a step's paragraph in the Tokens view, which shows no selected chunk.
class PassageFrame : public TextLayer {
public:
    void paintOver(QPainter& painter, const TextView& view) override {
        if (document.lock() != view.document())
            return;
        QRectF frame;
        for (const QRectF& box : view.boxes(passage))
            frame |= box;
        if (frame.isEmpty())
            return;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme().accent, dp(2)));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(frame.adjusted(-6, -4, 6, 4), 5, 5);
    }

    std::weak_ptr<const Document> document;
    Span passage;
};

StepDisplay::StepDisplay(Shell& shell, LessonPlayer& player)
    : QObject(&shell), shell_(shell), player_(player),
      frame_(shell.views().textOf(tokensView)->addLayer<PassageFrame>()) {
    connect(&player, &LessonPlayer::arrived, this, &StepDisplay::arrange);
    connect(&player, &LessonPlayer::changed, this, [this] {
        if (!player_.isPlaying())
            returnParts();
        else if (player_.hasArrived())
            borrowParts();
        framePassage();
    });
    connect(&shell.session(), &Session::resultChanged, this, &StepDisplay::framePassage);
    connect(&shell.session(), &Session::resultChanged, this, [this] {
        // Sections on duplicates get their height only with the inspection.
        if (player_.hasArrived() && shell_.session().result().inspection && std::exchange(awaitsInspection_, false))
            borrowParts();
    });
    shell.views().installEventFilter(this);
}

void StepDisplay::borrow(Part part) {
    if (shell_.isOn(part))
        return;
    borrowed_.push_back(part);
    shell_.part(part).show();
}

void StepDisplay::returnParts() {
    for (const Part part : std::exchange(borrowed_, {}))
        shell_.part(part).hide();
}

void StepDisplay::arrange() {
    Session& session = shell_.session();
    const LessonStep& step = player_.step();
    const ViewId view = shell_.views().named(qs(step.view)).value_or(chunksView);
    awaitsInspection_ = true;
    returnParts();
    shell_.views().showView(view);
    session.tuning().setQuery(qs(step.query));
    borrowParts();
    showTable();
    showSection();
    // A table or a section takes the window to a view that has it, unless the step has asked for another.
    if (view != chunksView && !shell_.views().showView(view))
        shell_.views().showView(chunksView);

    if (!session.result().chunks().empty())
        session.select(chunkOf(session.result(), step.show), Session::Reveal::No);
    framePassage();
    showPassage();
    if (!step.query.empty() && step.show.empty() && view == chunksView)
        emit session.tuning().queryRequested(qs(step.query));
}

void StepDisplay::borrowParts() {
    const LessonStep& step = player_.step();
    if (!step.table.empty() || !step.query.empty())
        borrow(Part::Tables);
    if (Section* section = shell_.panels().section(qs(step.section))) {
        borrow(shell_.part(Part::Left).isAncestorOf(section) ? Part::Left : Part::Right);
        section->bringIntoSight();
    }
}

void StepDisplay::showTable() {
    const LessonStep& step = player_.step();
    const QString name = step.table.empty() && !step.query.empty() ? "Query" : qs(step.table);
    if (name.isEmpty())
        shell_.panels().tables().setCurrentWidget(&shell_.chunkTable());
    else if (QWidget* table = shell_.panels().table(name))
        shell_.panels().showTable(table);
    else
        shell_.say(Tr::tr("The lesson names a table that does not exist: %1.").arg(name));
}

void StepDisplay::showSection() {
    for (const Side side : {Side::Left, Side::Right})
        shell_.panels().side(side).verticalScrollBar()->setValue(0);
    const QString name = qs(player_.step().section);
    if (const Section* section = shell_.panels().section(name))
        shell_.panels().showViewOf(*section);
    else if (!name.isEmpty())
        shell_.say(Tr::tr("The lesson names a section that does not exist: %1.").arg(name));
}

void StepDisplay::showPassage() {
    Session& session = shell_.session();
    if (!player_.hasArrived() || !session.hasChunks() || session.result().chunks().empty())
        return;
    const std::string& words = player_.step().show;
    const std::size_t at = session.result().text().find(words);
    if (words.empty() || at == std::string::npos)
        return session.setPlace(0);
    // A paragraph that is too long to show whole must not push the words out of sight.
    session.reveal(passageOf(session.result(), words));
    session.reveal({at, at + words.size()});
}

void StepDisplay::framePassage() {
    const Session& session = shell_.session();
    const Span before = std::exchange(frame_.passage, {});
    if (player_.hasArrived() && !player_.step().show.empty() && session.hasChunks() &&
        !session.result().chunks().empty()) {
        const Result& result = session.result();
        frame_.document = std::shared_ptr<const Document>(result.cleaned, &result.document());
        frame_.passage = passageOf(result, player_.step().show);
    }
    if (frame_.passage != before)
        shell_.views().textOf(tokensView)->viewport()->update();
}

bool StepDisplay::eventFilter(QObject*, QEvent* event) {
    // The step's text and its borrowed parts take their room a moment after the step has arrived.
    if (event->type() == QEvent::Resize && player_.hasArrived() && !player_.step().show.empty())
        QMetaObject::invokeMethod(this, &StepDisplay::showPassage, Qt::QueuedConnection);
    return false;
}

} // namespace chunkscope::ui
