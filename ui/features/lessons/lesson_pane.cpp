#include "ui/features/lessons/lesson_pane.h"

#include "core/lessons/figures.h"
#include "ui/features/lessons/lesson_player.h"
#include "ui/features/lessons/step_display.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/model_download.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QResizeEvent>
#include <QScrollArea>
#include <QScrollBar>

namespace chunkscope::ui {

namespace {

/// A longer text scrolls, so that the view below it keeps its room.
constexpr double largestShareOfWindow = 0.3;

QString richText(const std::vector<TextRun>& runs) {
    QString rich;
    for (const TextRun& run : runs)
        rich += run.isFigure ? "<b>" + qs(run.text).toHtmlEscaped() + "</b>" : qs(run.text).toHtmlEscaped();
    return rich.replace('\n', "<br>");
}

} // namespace

LessonPane::LessonPane(Shell& shell, LessonPlayer& player, StepDisplay& display)
    : shell_(shell), player_(player), modelDownload_(new ModelDownload(shell)), title_(makeElidedLabel()),
      place_(makeElidedLabel()), text_(makeLabel()), textArea_(new QScrollArea) {
    text_->setObjectName("lesson-text");
    text_->setTextFormat(Qt::RichText);
    text_->setWordWrap(true);
    text_->setAlignment(Qt::AlignTop);
    text_->setFont(scaled(font(), 1.1));
    textArea_->setWidget(text_);
    textArea_->setWidgetResizable(true);
    textArea_->setFrameShape(QFrame::NoFrame);
    textArea_->setFocusPolicy(Qt::NoFocus);
    textArea_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    text_->setAutoFillBackground(false);
    textArea_->viewport()->setAutoFillBackground(false);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(dp(16), dp(6), dp(10), dp(8));
    column->setSpacing(dp(3));
    column->addLayout(makeHead(display));
    column->addWidget(textArea_);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    shell.addPane(this);
    hide();

    Session& session = shell.session();
    connect(&player, &LessonPlayer::changed, this, &LessonPane::showStep);
    connect(&player, &LessonPlayer::arrived, this, &LessonPane::showFigures);
    connect(&session, &Session::selectionChanged, this, &LessonPane::showFigures);
    connect(&session.tuning(), &Tuning::inputsChanged, this, &LessonPane::showFigures);
    connect(&session.tuning(), &Tuning::queryChanged, this, &LessonPane::showFigures);
}

QLayout* LessonPane::makeHead(StepDisplay& display) {
    title_->setObjectName("lesson-title");
    title_->setFont(scaled(font(), 1.15, true));
    place_->setObjectName("lesson-place");
    place_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    place_->setForegroundRole(QPalette::PlaceholderText);
    download_ = makeButton(Tr::tr("Get the Model…"),
                           Tr::tr("Asks whether to download the model that this step can use."), [this, &display] {
                               // It has the download's progress and Cancel.
                               display.borrow(Part::StatusBar);
                               modelDownload_->require(missingModels(), ModelDownload::AskHub::No,
                                                       [this] { player_.repeat(); });
                           });
    back_ = makeButton(Tr::tr("Back"), Tr::tr("Goes to the step before (Page Up)."), [this] { player_.previous(); });
    next_ = makeButton(Tr::tr("Next"), Tr::tr("Goes to the next step (Page Down)."), [this] { player_.next(); });
    nextLesson_ =
        makeButton(Tr::tr("Next Lesson"), Tr::tr("Goes on to the next lesson."), [this] { player_.nextLesson(); });
    QPushButton* end =
        makeButton(Tr::tr("End"), Tr::tr("Ends the lesson, and puts your own work back."), [this] { player_.end(); });

    auto* head = new QHBoxLayout;
    head->setSpacing(dp(6));
    head->addWidget(title_, 1);
    head->addWidget(place_, 1);
    for (QPushButton* button : {download_, back_, next_, nextLesson_, end}) {
        button->setMinimumWidth(std::max(dp(60), button->fontMetrics().horizontalAdvance(button->text()) + dp(20)));
        head->addWidget(button);
    }
    return head;
}

std::vector<std::string> LessonPane::missingModels() const {
    const LessonStep& written = player_.lesson().steps[player_.stepIndex()];
    return written.withoutModel ? missingModelsOf(written.recipe) : std::vector<std::string>();
}

void LessonPane::showStep() {
    const bool begins = isHidden();
    figures_.cancel();
    setVisible(player_.isPlaying());
    if (!player_.isPlaying())
        return;
    const Lesson& lesson = player_.lesson();
    title_->setText(qs(player_.step().title));
    place_->setText(
        Tr::tr("%1 of %2 · %3").arg(number(player_.stepIndex() + 1), number(lesson.steps.size()), qs(lesson.title)));
    download_->setVisible(!missingModels().empty());
    back_->setEnabled(player_.hasPrevious());

    const bool focused = next_->hasFocus() || nextLesson_->hasFocus();
    const Lesson* following = player_.isAtLastStep() ? player_.followingLesson() : nullptr;
    next_->setText(player_.isAtLastStep() ? Tr::tr("Finish") : Tr::tr("Next"));
    next_->setVisible(!player_.isAtLastStep() || !player_.isPresenting());
    nextLesson_->setVisible(following != nullptr);
    if (following != nullptr)
        describeControl(*nextLesson_, Tr::tr("Next Lesson"), Tr::tr("Goes on to “%1”.").arg(qs(following->title)));
    // In a presentation the arrow keys stay with the size slider.
    if ((focused || begins) && !player_.isPresenting())
        (next_->isHidden() ? nextLesson_ : next_)->setFocus();

    text_->setText(richText(withFigures(player_.step().text, nullptr)));
    textArea_->verticalScrollBar()->setValue(0);
    fitText(0);
    showFigures();
}

void LessonPane::showFigures() {
    Session& session = shell_.session();
    if (!player_.hasArrived() || !session.hasChunks())
        return;
    const Tuning& tuning = session.tuning();
    const FigureSource source{.pipeline = session.pipeline(),
                              .selected = session.selected().value_or(0),
                              .passage = player_.step().show,
                              .questions = session.questions().all(),
                              .budget = tuning.retrieval().budget,
                              .query = tuning.query().trimmed().toStdString(),
                              .scorer = tuning.scorer()};
    figures_.queue(
        [this, source, inspect = session.inspection(), text = player_.step().text](const Work& work) -> Job::Finish {
            FigureSource own = source;
            own.result = inspect(work);
            return [this, rich = richText(withFigures(text, &own, work))] {
                text_->setText(rich);
                // Within a step the pane only grows, so that the view below it stays put while figures change.
                fitText(textArea_->minimumHeight());
            };
        });
}

void LessonPane::fitText(int leastHeight) {
    const QMargins margins = layout()->contentsMargins();
    const int needed = text_->heightForWidth(width() - margins.left() - margins.right());
    const int most = qRound(window()->height() * largestShareOfWindow);
    textArea_->setVerticalScrollBarPolicy(needed > most ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    textArea_->setFixedHeight(std::clamp(std::max(leastHeight, needed), 0, most));
}

void LessonPane::resizeEvent(QResizeEvent* event) {
    if (event->size().width() != event->oldSize().width())
        fitText(0);
}

void LessonPane::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().base);
    painter.fillRect(rect(), withAlpha(theme().accent, 26));
    painter.fillRect(0, 0, dp(4), height(), theme().accent);
}

} // namespace chunkscope::ui
