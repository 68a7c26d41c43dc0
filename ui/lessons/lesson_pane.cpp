#include "ui/lessons/lesson_pane.h"

#include "ui/lessons/figures.h"
#include "ui/panels/controls.h"
#include "ui/panels/section.h"
#include "ui/state/qt_text.h"
#include "ui/state/question_list.h"
#include "ui/state/tuning.h"
#include "ui/views/text_layer.h"
#include "ui/views/text_view.h"
#include "ui/views/theme.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QResizeEvent>
#include <QScrollBar>
#include <QTabWidget>

namespace chunkscope::ui {

namespace {

constexpr double usualScale = 1.05;
constexpr double fullScreenScale = 1.45;

} // namespace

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
        painter.setPen(QPen(theme().accent, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(frame.adjusted(-6, -4, 6, 4), 5, 5);
    }

    std::weak_ptr<const Document> document;
    Span passage;
};

LessonPane::LessonPane(Workbench& bench)
    : bench_(bench), frame_(bench.textView("tokens")->addLayer<PassageFrame>()), title_(makeLabel()),
      text_(makeLabel()) {
    const auto back = [this] { goTo(playing_->step - 1); };
    const auto next = [this] { playing_->step + 1 < playing_->lesson.steps.size() ? goTo(playing_->step + 1) : end(); };
    const QString backTip = "Goes to the lesson's step before (Alt+Left).";
    const QString nextTip = "Goes to the lesson's next step, or ends it after the last (Alt+Right).";
    const QString endTip = "Ends the lesson, and puts your settings and questions back.";
    constexpr auto menu = Workbench::Menu::Learn;
    actions_ = {bench.addAction(menu, 300, "&Previous Step", backTip, QKeySequence("Alt+Left"), back),
                bench.addAction(menu, 310, "&Next Step", nextTip, QKeySequence("Alt+Right"), next),
                bench.addAction(menu, 320, "&End Lesson", endTip, {}, [this] { end(); })};
    back_ = makeButton("Back", backTip, back);
    next_ = makeButton("Next", nextTip, next);

    title_->setObjectName("lesson-title");
    title_->setWordWrap(true);
    text_->setObjectName("lesson-text");
    text_->setTextFormat(Qt::RichText);
    text_->setWordWrap(true);
    auto* head = new QHBoxLayout;
    head->addWidget(title_, 1);
    head->addWidget(back_);
    head->addWidget(next_);
    head->addWidget(makeButton("End", endTip, [this] { end(); }));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 8, 10, 10);
    column->addLayout(head);
    column->addWidget(text_, 1, Qt::AlignTop);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    bench.addPane(this);
    bench.window().installEventFilter(this);
    showControls();

    State& state = bench.state();
    connect(&state, &State::resultChanged, this, &LessonPane::arrive, Qt::QueuedConnection);
    connect(&state, &State::selectionChanged, this, &LessonPane::showFigures);
    connect(&Tuning::of(state), &Tuning::inputsChanged, this, &LessonPane::showFigures);
    bench.addBusyCheck(
        [this] { return playing_ && playing_->arriving && shows(step().document) && !bench_.state().failure(); });
    // Whoever is asked next then sees the user's own questions, and can offer to save them.
    bench.addVeto([this] {
        if (!asking_)
            end();
        return true;
    });
}

void LessonPane::play(Lesson lesson) {
    end();
    if (!bench_.mayReplaceDocument())
        return;
    State& state = bench_.state();
    const Tuning& tuning = Tuning::of(state);
    playing_ = {std::move(lesson), 0,
                state.recipe(),    QuestionList::of(state).all(),
                tuning.budget(),   tuning.retrieval().budget == 0};
    setFixedHeight(0);
    asking_ = true;
    goTo(0);
    asking_ = false;
    next_->setFocus();
}

void LessonPane::end() {
    if (!playing_)
        return;
    const Playing played = *std::exchange(playing_, std::nullopt);
    figures_.cancel();
    bench_.state().change("ending the lesson",
                          [&](Recipe& recipe) { recipe.read = std::exchange(recipe, played.usersRecipe).read; });
    QuestionList::of(bench_.state()).reset(played.usersQuestions);
    Tuning::of(bench_.state()).setBudget(played.usersBudget);
    Tuning::of(bench_.state()).setAtTopK(played.usersAtTopK);
    frame_.passage = {};
    bench_.textView("tokens")->viewport()->update();
    showSection();
    showControls();
}

bool LessonPane::shows(const Opening& document) const {
    const auto& source = bench_.state().source();
    return source && (document.source ? source == document.source : source->path == document.path);
}

void LessonPane::goTo(std::size_t index) {
    State& state = bench_.state();
    const LessonStep& wanted = playing_->lesson.steps.at(index);
    const bool opens = !shows(wanted.document);
    if (opens && !std::exchange(asking_, true)) {
        const bool allowed = bench_.mayReplaceDocument();
        asking_ = false;
        if (!allowed)
            return;
    }
    playing_->step = index;
    playing_->arriving = true;
    figures_.cancel();
    showControls();
    showText(withFigures(wanted.text, nullptr));

    state.change("the lesson's step", [&](Recipe& recipe) { recipe = wanted.recipe; });
    QuestionList::of(state).reset(wanted.questions);
    Tuning::of(state).setBudget(wanted.budget > 0 ? wanted.budget : playing_->usersBudget);
    Tuning::of(state).setAtTopK(wanted.budget == 0);
    if (opens)
        state.open({wanted.document.path, wanted.document.source, wanted.recipe.read});
    else
        state.run();
}

void LessonPane::arrive() {
    State& state = bench_.state();
    if (!playing_ || !playing_->arriving || !shows(step().document) || !state.hasChunks() ||
        state.result().recipe != state.recipe())
        return;
    playing_->arriving = false;
    bench_.showView(step().view);
    auto& tables = dynamic_cast<QTabWidget&>(bench_.part(Workbench::Part::Tables));
    for (int i = 0; i < tables.count(); ++i)
        if (tables.tabText(i).startsWith(step().table.isEmpty() ? "chunks" : step().table, Qt::CaseInsensitive))
            tables.setCurrentIndex(i);

    const Result& result = state.result();
    const std::size_t found = result.text().find(step().show);
    const std::size_t at = found == std::string::npos ? 0 : found;
    const auto chunk = std::ranges::partition_point(result.chunks(), [&](const Chunk& c) { return c.span.end <= at; });
    if (chunk != result.chunks().end())
        state.select(static_cast<std::size_t>(chunk - result.chunks().begin()), State::Reveal::No);
    showSection();
    showPassage();
    showFigures();
}

void LessonPane::showPassage() {
    State& state = bench_.state();
    if (!playing_ || playing_->arriving || !state.hasChunks() || state.result().chunks().empty())
        return;
    if (step().show.empty())
        return state.setPlace(0);
    // A paragraph that is too long to show whole must not push the words out of sight.
    state.reveal(passageOf(state.result(), step().show));
    if (const std::size_t at = state.result().text().find(step().show); at != std::string::npos)
        state.reveal({at, at + step().show.size()});
}

void LessonPane::showSection() {
    if (borrowed_ != nullptr)
        std::exchange(borrowed_, nullptr)->hide();
    if (!playing_)
        return;
    Section* section = bench_.section(step().section);
    if (section == nullptr && !step().section.isEmpty())
        bench_.say("The lesson names a section that does not exist: " + step().section + '.');
    for (const auto side : {Workbench::Part::Left, Workbench::Part::Right}) {
        auto& panel = dynamic_cast<SidePanel&>(bench_.part(side));
        panel.verticalScrollBar()->setValue(0);
        if (!panel.isAncestorOf(section))
            continue;
        if (panel.isHidden())
            borrowed_ = &panel;
        panel.show();
        section->bringIntoSight();
    }
}

void LessonPane::showFigures() {
    State& state = bench_.state();
    if (!playing_ || playing_->arriving || !state.hasChunks())
        return;
    const Result& result = state.result();
    frame_.document = std::shared_ptr<const Document>(result.cleaned, &result.document());
    frame_.passage = step().show.empty() || result.chunks().empty() ? Span() : passageOf(result, step().show);
    bench_.textView("tokens")->viewport()->update();
    const FigureSource source{{},
                              state.pipeline(),
                              state.selected().value_or(0),
                              step().show,
                              QuestionList::of(state).all(),
                              Tuning::of(state).retrieval().budget};
    figures_.queue([this, source, inspect = state.inspection(), text = step().text](const Work& work) -> Job::Finish {
        FigureSource own = source;
        own.result = inspect(work);
        return [this, rich = withFigures(text, &own, work)] { showText(rich); };
    });
}

/// The pane only grows, so that the text below it stays put while figures change.
void LessonPane::showText(const QString& rich) {
    text_->setText(rich);
    setFixedHeight(std::max(minimumHeight(), layout()->totalHeightForWidth(width())));
}

void LessonPane::resizeEvent(QResizeEvent* event) {
    if (playing_ && event->size().width() != event->oldSize().width())
        setFixedHeight(std::max(0, layout()->totalHeightForWidth(width())));
    QMetaObject::invokeMethod(this, &LessonPane::showPassage, Qt::QueuedConnection);
}

void LessonPane::showControls() {
    setVisible(playing_.has_value());
    for (QAction* action : actions_)
        action->setEnabled(playing_.has_value());
    if (!playing_)
        return;
    const std::size_t steps = playing_->lesson.steps.size();
    actions_[0]->setEnabled(playing_->step > 0);
    back_->setEnabled(playing_->step > 0);
    next_->setText(playing_->step + 1 < steps ? "Next" : "Finish");
    title_->setText(playing_->lesson.title + " · " + number(playing_->step + 1) + '/' + number(steps) + " · " +
                    step().title);
    const double scale = bench_.window().isFullScreen() ? fullScreenScale : usualScale;
    title_->setFont(scaled(bench_.window().font(), scale, true));
    text_->setFont(scaled(bench_.window().font(), scale));
}

bool LessonPane::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::WindowStateChange && playing_) {
        // A presentation has just hidden the panels, or put them back.
        borrowed_ = nullptr;
        showControls();
        showText(text_->text());
        showSection();
    }
    return false;
}

void LessonPane::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().base);
    painter.fillRect(rect(), withAlpha(theme().accent, 26));
    painter.fillRect(0, 0, 4, height(), theme().accent);
}

} // namespace chunkscope::ui
