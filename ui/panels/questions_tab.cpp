#include "ui/panels/questions_tab.h"

#include "core/base/utf8.h"
#include "ui/panels/controls.h"
#include "ui/panels/questions_table.h"
#include "ui/state/corpus.h"
#include "ui/state/qt_text.h"
#include "ui/state/question_list.h"
#include "ui/state/state.h"
#include "ui/views/evidence_marks.h"
#include "ui/views/text_view.h"
#include "ui/views/theme.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

constexpr const char* fileFilter = "Question files (*.jsonl);;All files (*)";

/// Underlines evidence, and offers to pin more.
class EvidenceLayer : public MarkLayer {
public:
    using MarkLayer::MarkLayer;

    void addActions(QMenu& menu, const TextHit&, TextView&) override { menu.addActions(actions); }

    QList<QAction*> actions;
};

class QuestionsTab : public QWidget {
public:
    explicit QuestionsTab(Workbench& bench)
        : bench_(bench), tuning_(Tuning::of(bench.state())), list_(QuestionList::of(bench.state())),
          text_(*bench.textView("chunks")), layer_(text_.addLayer<EvidenceLayer>(text_)) {
        setWindowTitle("Questions");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        wording_->setObjectName("question");
        describeControl(*wording_, "Question", "What the marked row's evidence answers. Enter keeps it.");
        addActions();
        auto* row = new QHBoxLayout;
        row->setContentsMargins(8, 4, 8, 2);
        row->setSpacing(4);
        row->addWidget(wording_, 1);
        row->addWidget(buttonFor(*pin_, "Pin"));
        row->addWidget(buttonFor(*ask_, "Ask"));
        row->addWidget(buttonFor(*remove_, "Remove"));
        row->addWidget(buttonFor(*import_, "Import…"));
        row->addWidget(buttonFor(*export_, "Export…"));
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(row);
        column->addWidget(table_, 1);

        table_->currentChanged = [this] { follow(); };
        table_->activated = [this](std::size_t) { wording_->setFocus(); };
        connect(wording_, &QLineEdit::editingFinished, this, &QuestionsTab::reword);
        connect(&text_, &TextView::selectionChanged, this, &QuestionsTab::follow);
        connect(&list_, &QuestionList::changed, this, &QuestionsTab::follow);
        connect(&tuning_, &Tuning::scoresChanged, this, &QuestionsTab::underline);
        follow();
    }

private:
    void addActions() {
        using Menu = Workbench::Menu;
        pin_ = bench_.addAction(Menu::Edit, 600, "P&in Selection",
                                "Pins the text that is selected in the Chunks view as evidence.",
                                QKeySequence("Ctrl+K"), [this] { pin(); });
        extend_ = bench_.addAction(Menu::Edit, 610, "Add Selection to &Question",
                                   "Pins the selected text as one more passage of the marked question.",
                                   QKeySequence("Ctrl+Shift+K"), [this] { extend(); });
        ask_ = bench_.addAction(Menu::Edit, 620, "As&k Question", "Shows what the marked question retrieves.", {},
                                [this] { emit tuning_.queryRequested(wording_->text()); });
        remove_ = bench_.addAction(
            Menu::Edit, 630, "Re&move Question", "Removes the marked question. Undo brings it back.", {}, [this] {
                change("removal of a question", [](auto& all, std::size_t at) { all.erase(all.begin() + at); });
            });
        import_ = bench_.addAction(
            Menu::File, 600, "I&mport Questions…", "Adds the questions of a JSON Lines file.", {}, [this] {
                chooseFileToOpen(bench_.window(), "Import Questions", fileFilter,
                                 [this](const auto& file) { bench_.attempt([&] { importFile(file); }); });
            });
        export_ = bench_.addAction(
            Menu::File, 610, "Export Questio&ns…", "Saves the questions and their evidence as JSON Lines.", {}, [this] {
                chooseFileToSave(bench_.window(), "Export Questions", fileFilter, "questions.jsonl",
                                 [this](const auto& file) {
                                     if (bench_.attempt([&] { saveQuestions(list_.all(), file); }))
                                         bench_.say("Saved " + number(list_.all().size(), "question") + '.');
                                 });
            });
        layer_.actions = {pin_, extend_};
    }

    static QPushButton* buttonFor(QAction& action, const QString& text) {
        QPushButton* button = makeButton(text, {}, [&action] { action.trigger(); });
        button->setObjectName(action.objectName() + " button");
        button->setFixedWidth(button->fontMetrics().horizontalAdvance(text) + dp(22));
        button->setToolTip(action.toolTip());
        connect(&action, &QAction::enabledChanged, button, &QWidget::setEnabled);
        return button;
    }

    /// The rows may be a step behind the list.
    std::optional<std::size_t> current() const {
        const auto question = table_->currentQuestion();
        return question < list_.all().size() ? question : std::nullopt;
    }

    void follow() {
        const bool selects = !text_.selection().empty();
        const bool asks = current() && !list_.all()[*current()].question.empty();
        pin_->setEnabled(selects);
        extend_->setEnabled(selects && current());
        ask_->setEnabled(asks);
        remove_->setEnabled(current().has_value());
        export_->setEnabled(!list_.all().empty());
        setWindowTitle(list_.all().empty() ? "Questions" : "Questions " + number(list_.all().size()));

        wording_->setEnabled(current().has_value());
        wording_->setPlaceholderText(current() ? "Type a question that this evidence answers, or leave it empty"
                                               : "Select a passage in the text and pin it, or import questions");
        const QString wording = asks ? qs(list_.all()[*current()].question) : QString();
        if (std::exchange(worded_, current()) != current() ||
            (!wording_->isModified() && wording != wording_->text())) {
            wording_->setText(wording);
            wording_->setCursorPosition(0);
        }
        if (current() && std::exchange(awaitsWording_, false))
            wording_->setFocus();
    }

    void underline() {
        const Tuning::Scored& scored = tuning_.scored();
        const std::size_t open = tuning_.openIn(scored.collection);
        if (open == scored.collection.size())
            return layer_.setMarks(nullptr, {});
        layer_.setMarks(documentOf(scored.collection[open].result),
                        evidenceMarks(scored.evaluation, scored.questions, open));
    }

    void change(const QString& label, const std::function<void(std::vector<Question>&, std::size_t current)>& edit) {
        std::vector<Question> all = list_.all();
        edit(all, current().value());
        list_.change(label, std::move(all));
    }

    void reword() {
        if (!wording_->isModified() || !current())
            return;
        wording_->setModified(false);
        change("question",
               [this](auto& all, std::size_t at) { all[at].question = wording_->text().trimmed().toStdString(); });
    }

    /// Takes the selection, which would hide the underline.
    std::optional<Question> takeSelection() {
        const Result& result = bench_.state().result();
        const Span span = trimmed(text_.text(), text_.selection());
        if (span.empty() || !text_.isVisible()) {
            bench_.say("Select some words in the Chunks view first.");
            return std::nullopt;
        }
        text_.setSelection({span.end, span.end});
        return pinnedPassage({Corpus::of(bench_.state()).docId(), *result.extracted, *result.cleaned}, span);
    }

    void pin() {
        reword();
        if (auto pinned = takeSelection()) {
            std::vector<Question> all = list_.all();
            all.push_back(std::move(*pinned));
            list_.change("pin", std::move(all));
            bench_.showTab(this);
            awaitsWording_ = true;
            table_->setCurrentQuestion(list_.all().size() - 1);
        }
    }

    void extend() {
        const std::vector<Passage> passages = (*tuning_.scored().evaluation.evidence)[current().value()];
        const std::size_t open = tuning_.openIn(tuning_.scored().collection);
        if (std::none_of(passages.begin(), passages.end(),
                         [open](const Passage& passage) { return passage.counts() && passage.document == open; }))
            return bench_.say("That question's evidence is not in this document. Pin the selection by itself.");
        if (const auto pinned = takeSelection())
            change("pin", [&](auto& all, std::size_t at) {
                all[at].evidence.push_back(pinned->evidence.front());
                if (!all[at].spans.empty())
                    all[at].spans.push_back(pinned->spans.front());
            });
    }

    void importFile(const std::filesystem::path& file) {
        std::vector<Question> all = list_.all();
        std::size_t known = 0;
        for (Question& question : loadQuestions(file)) {
            if (std::find(list_.all().begin(), list_.all().end(), question) == list_.all().end())
                all.push_back(std::move(question));
            else
                ++known;
        }
        bench_.say("Added " + number(all.size() - list_.all().size(), "question") +
                   (known > 0 ? ", and skipped " + number(known) + " that the list had." : "."));
        list_.change("import of questions", std::move(all));
        bench_.showTab(this);
    }

    Workbench& bench_;
    Tuning& tuning_;
    QuestionList& list_;
    TextView& text_;
    EvidenceLayer& layer_;
    QuestionsTable* table_ = new QuestionsTable(tuning_);
    QLineEdit* wording_ = new QLineEdit;
    /// The question that `wording_` shows.
    std::optional<std::size_t> worded_;
    bool awaitsWording_ = false;
    QAction* pin_ = nullptr;
    QAction* extend_ = nullptr;
    QAction* ask_ = nullptr;
    QAction* remove_ = nullptr;
    QAction* import_ = nullptr;
    QAction* export_ = nullptr;
};

} // namespace

void installQuestionsTab(Workbench& bench) {
    bench.addTab(new QuestionsTab(bench), "Your questions and pinned passages, scored as you tune.");
}

} // namespace chunkscope::ui
