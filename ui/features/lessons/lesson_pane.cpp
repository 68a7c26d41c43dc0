#include "ui/features/lessons/lesson_pane.h"

#include "core/lessons/figures.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/chunk_table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/text/text_layer.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QResizeEvent>
#include <QScrollBar>

namespace chunkscope::ui {

namespace {

constexpr double usualScale = 1.05;
constexpr double fullScreenScale = 1.45;

QString richText(const std::vector<TextRun>& runs) {
    QString rich;
    for (const TextRun& run : runs)
        rich += run.isFigure ? "<b>" + qs(run.text).toHtmlEscaped() + "</b>" : qs(run.text).toHtmlEscaped();
    return rich.replace('\n', "<br>");
}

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

LessonPane::LessonPane(Shell& shell)
    : shell_(shell), frame_(shell.views().textOf(tokensView)->addLayer<PassageFrame>()), title_(makeLabel()),
      text_(makeLabel()) {
    const auto back = [this] { goTo(playing_->step - 1); };
    const auto next = [this] { playing_->step + 1 < playing_->lesson.steps.size() ? goTo(playing_->step + 1) : end(); };
    const QString backTip = Tr::tr("Goes to the lesson's step before (Alt+Left).");
    const QString nextTip = Tr::tr("Goes to the lesson's next step, or ends it after the last (Alt+Right).");
    const QString endTip = Tr::tr("Ends the lesson, and puts your settings and questions back.");
    constexpr auto menu = Menu::Learn;
    actions_ = {shell.menus().add(menu, 300, Tr::tr("&Previous Step"), backTip, QKeySequence("Alt+Left"), back),
                shell.menus().add(menu, 310, Tr::tr("&Next Step"), nextTip, QKeySequence("Alt+Right"), next),
                shell.menus().add(menu, 320, Tr::tr("&End Lesson"), endTip, {}, [this] { end(); })};
    back_ = makeButton(Tr::tr("Back"), backTip, back);
    next_ = makeButton(Tr::tr("Next"), nextTip, next);

    title_->setObjectName("lesson-title");
    title_->setWordWrap(true);
    text_->setObjectName("lesson-text");
    text_->setTextFormat(Qt::RichText);
    text_->setWordWrap(true);
    auto* head = new QHBoxLayout;
    head->addWidget(title_, 1);
    head->addWidget(back_);
    head->addWidget(next_);
    head->addWidget(makeButton(Tr::tr("End"), endTip, [this] { end(); }));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 8, 10, 10);
    column->addLayout(head);
    column->addWidget(text_, 1, Qt::AlignTop);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    shell.addPane(this);
    shell.installEventFilter(this);
    showControls();

    Session& session = shell.session();
    connect(&session, &Session::resultChanged, this, &LessonPane::arrive, Qt::QueuedConnection);
    connect(&session, &Session::selectionChanged, this, &LessonPane::showFigures);
    connect(&session.tuning(), &Tuning::inputsChanged, this, &LessonPane::showFigures);
    shell.addBusyCheck(
        [this] { return playing_ && playing_->arriving && shows(step().document) && !shell_.session().failure(); });
    // Whoever is asked next then sees the user's own questions, and can offer to save them.
    connect(&shell, &Shell::aboutToAskVetoes, this, [this] {
        if (!asking_)
            end();
    });
}

void LessonPane::play(Lesson lesson) {
    end();
    if (!shell_.mayReplaceDocument())
        return;
    Session& session = shell_.session();
    const Tuning& tuning = session.tuning();
    playing_ = {std::move(lesson), 0,
                session.recipe(),  session.questions().all(),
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
    shell_.session().change(Tr::tr("ending the lesson"),
                            [&](Recipe& recipe) { recipe.read = std::exchange(recipe, played.usersRecipe).read; });
    shell_.session().questions().reset(played.usersQuestions);
    shell_.session().tuning().setBudget(played.usersBudget);
    shell_.session().tuning().setAtTopK(played.usersAtTopK);
    frame_.passage = {};
    shell_.views().textOf(tokensView)->viewport()->update();
    showSection();
    showControls();
}

bool LessonPane::shows(const LessonDocument& document) const {
    const auto& source = shell_.session().source();
    return source && (document.source ? document == LessonDocument{.source = source} : source->path == document.path);
}

void LessonPane::goTo(std::size_t index) {
    Session& session = shell_.session();
    const LessonStep& wanted = playing_->lesson.steps.at(index);
    const bool opens = !shows(wanted.document);
    if (opens && !std::exchange(asking_, true)) {
        const bool allowed = shell_.mayReplaceDocument();
        asking_ = false;
        if (!allowed)
            return;
    }
    playing_->step = index;
    playing_->arriving = true;
    figures_.cancel();
    showControls();
    showText(richText(withFigures(wanted.text, nullptr)));

    session.change(Tr::tr("the lesson's step"), [&](Recipe& recipe) { recipe = wanted.recipe; });
    session.questions().reset(wanted.questions);
    session.tuning().setBudget(wanted.budget > 0 ? wanted.budget : playing_->usersBudget);
    session.tuning().setAtTopK(wanted.budget == 0);
    if (opens)
        session.open({wanted.document.path, wanted.document.source, wanted.recipe.read});
    else
        session.run();
}

void LessonPane::arrive() {
    Session& session = shell_.session();
    if (!playing_ || !playing_->arriving || !shows(step().document) || !session.hasChunks() ||
        session.result().recipe != session.recipe())
        return;
    playing_->arriving = false;
    shell_.views().showView(shell_.views().named(qs(step().view)).value());
    if (step().table.empty())
        shell_.panels().tables().setCurrentWidget(&shell_.chunkTable());
    else if (QWidget* table = shell_.panels().table(qs(step().table)))
        shell_.panels().showTable(table);

    const Result& result = session.result();
    const std::size_t found = result.text().find(step().show);
    const std::size_t at = found == std::string::npos ? 0 : found;
    const auto chunk = std::ranges::partition_point(result.chunks(), [&](const Chunk& c) { return c.span.end <= at; });
    if (chunk != result.chunks().end())
        session.select(static_cast<std::size_t>(chunk - result.chunks().begin()), Session::Reveal::No);
    if (!step().query.empty())
        emit session.tuning().queryRequested(qs(step().query));
    showSection();
    showPassage();
    showFigures();
}

void LessonPane::showPassage() {
    Session& session = shell_.session();
    if (!playing_ || playing_->arriving || !session.hasChunks() || session.result().chunks().empty())
        return;
    if (step().show.empty())
        return session.setPlace(0);
    // A paragraph that is too long to show whole must not push the words out of sight.
    session.reveal(passageOf(session.result(), step().show));
    if (const std::size_t at = session.result().text().find(step().show); at != std::string::npos)
        session.reveal({at, at + step().show.size()});
}

void LessonPane::showSection() {
    if (borrowed_ != nullptr)
        std::exchange(borrowed_, nullptr)->hide();
    if (!playing_)
        return;
    Section* section = shell_.panels().section(qs(step().section));
    if (section == nullptr && !step().section.empty())
        shell_.say(Tr::tr("The lesson names a section that does not exist: %1.").arg(qs(step().section)));
    for (const auto side : {Side::Left, Side::Right}) {
        SidePanel& panel = shell_.panels().side(side);
        panel.verticalScrollBar()->setValue(0);
        if (!panel.isAncestorOf(section))
            continue;
        if (!panel.isWanted())
            borrowed_ = &panel;
        shell_.panels().showViewOf(*section);
        panel.show();
        section->bringIntoSight();
    }
}

void LessonPane::showFigures() {
    Session& session = shell_.session();
    if (!playing_ || playing_->arriving || !session.hasChunks())
        return;
    const Result& result = session.result();
    frame_.document = std::shared_ptr<const Document>(result.cleaned, &result.document());
    frame_.passage = step().show.empty() || result.chunks().empty() ? Span() : passageOf(result, step().show);
    shell_.views().textOf(tokensView)->viewport()->update();
    const FigureSource source{{},          session.pipeline(),        session.selected().value_or(0),
                              step().show, session.questions().all(), session.tuning().retrieval().budget,
                              step().query};
    figures_.queue([this, source, inspect = session.inspection(), text = step().text](const Work& work) -> Job::Finish {
        FigureSource own = source;
        own.result = inspect(work);
        return [this, rich = richText(withFigures(text, &own, work))] { showText(rich); };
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
    next_->setText(playing_->step + 1 < steps ? Tr::tr("Next") : Tr::tr("Finish"));
    title_->setText(qs(playing_->lesson.title) + " · " + number(playing_->step + 1) + '/' + number(steps) + " · " +
                    qs(step().title));
    const double scale = shell_.isFullScreen() ? fullScreenScale : usualScale;
    title_->setFont(scaled(shell_.font(), scale, true));
    text_->setFont(scaled(shell_.font(), scale));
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
