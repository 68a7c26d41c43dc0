#include "ui/features/tune/tune.h"

#include "core/base/utf8.h"
#include "core/retrieval/labelling/labels.h"
#include "ui/features/tune/questions/question_intake.h"
#include "ui/features/tune/questions/questions_table.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/evidence_marks.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

QString questionFileFilter() {
    return Tr::tr("Question files (*.jsonl);;All files (*)");
}

/// Underlines evidence, and offers to pin more.
class EvidenceLayer : public MarkLayer {
public:
    using MarkLayer::MarkLayer;

    void addActions(QMenu& menu, const TextHit&, TextView&) override { menu.addActions(actions); }

    QList<QAction*> actions;
};

class QuestionsTab : public QWidget {
public:
    QuestionsTab(Shell& shell, QuestionIntake& intake)
        : shell_(shell), tuning_(shell.session().tuning()), list_(shell.session().questions()),
          text_(*shell.views().textOf(chunksView)), layer_(text_.addLayer<EvidenceLayer>(text_)) {
        setWindowTitle(Tr::tr("Questions"));
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        wording_->setObjectName("question");
        describeControl(*wording_, Tr::tr("Question"),
                        Tr::tr("What the marked row's evidence answers. Enter keeps it."));
        addActions();
        auto* row = new QHBoxLayout;
        row->setContentsMargins(8, 4, 8, 2);
        row->setSpacing(4);
        row->addWidget(wording_, 1);
        row->addWidget(buttonFor(*pin_, Tr::tr("Pin")));
        row->addWidget(buttonFor(*ask_, Tr::tr("Ask")));
        row->addWidget(buttonFor(*remove_, Tr::tr("Remove")));
        row->addWidget(buttonFor(intake.importAction(), Tr::tr("Import…")));
        row->addWidget(buttonFor(*export_, Tr::tr("Export…")));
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
        pin_ = shell_.menus().add(Menu::Edit, 600, Tr::tr("P&in Selection"),
                                  Tr::tr("Pins the text that is selected in the Chunks view as evidence."),
                                  QKeySequence("Ctrl+K"), [this] { pin(); });
        extend_ = shell_.menus().add(Menu::Edit, 610, Tr::tr("Add Selection to &Question"),
                                     Tr::tr("Pins the selected text as one more passage of the marked question."),
                                     QKeySequence("Ctrl+Shift+K"), [this] { extend(); });
        ask_ = shell_.menus().add(Menu::Edit, 620, Tr::tr("As&k Question"),
                                  Tr::tr("Shows what the marked question retrieves."), {},
                                  [this] { emit tuning_.queryRequested(wording_->text()); });
        remove_ = shell_.menus().add(Menu::Edit, 630, Tr::tr("Re&move Question"),
                                     Tr::tr("Removes the marked question. Undo brings it back."), {}, [this] {
                                         change(Tr::tr("removal of a question"),
                                                [](auto& all, std::size_t at) { all.erase(all.begin() + at); });
                                     });
        export_ = shell_.menus().add(
            Menu::File, 610, Tr::tr("Export Questio&ns…"),
            Tr::tr("Saves the questions and their evidence as JSON Lines."), {}, [this] {
                chooseFileToSave(shell_, Tr::tr("Export Questions"), questionFileFilter(), "questions.jsonl",
                                 [this](const auto& file) {
                                     if (shell_.attempt(topicOf(*this), [&] { saveQuestions(list_.all(), file); }))
                                         shell_.say(Tr::tr("Saved %Ln question(s).", nullptr, list_.all().size()));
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
        setWindowTitle(list_.all().empty() ? Tr::tr("Questions")
                                           : Tr::tr("Questions %1").arg(number(list_.all().size())));

        wording_->setEnabled(current().has_value());
        wording_->setPlaceholderText(current()
                                         ? Tr::tr("Type a question that this evidence answers, or leave it empty")
                                         : Tr::tr("Select a passage in the text and pin it, or import questions"));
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
        change(Tr::tr("question"),
               [this](auto& all, std::size_t at) { all[at].question = wording_->text().trimmed().toStdString(); });
    }

    /// Takes the selection, which would hide the underline.
    std::optional<Question> takeSelection() {
        const Result& result = shell_.session().result();
        const Span span = trimmed(text_.text(), text_.selection());
        if (span.empty() || !text_.isVisible()) {
            shell_.say(Tr::tr("Select some words in the Chunks view first."));
            return std::nullopt;
        }
        text_.setSelection({span.end, span.end});
        return pinnedPassage({shell_.session().corpus().docId(), *result.extracted, *result.cleaned}, span);
    }

    void pin() {
        reword();
        if (auto pinned = takeSelection()) {
            std::vector<Question> all = list_.all();
            all.push_back(std::move(*pinned));
            list_.change(Tr::tr("pin"), std::move(all));
            shell_.panels().showTable(this);
            awaitsWording_ = true;
            table_->setCurrentQuestion(list_.all().size() - 1);
        }
    }

    /// The selection takes the place of evidence that was only suggested, or that is missing.
    void answerWithSelection() {
        if (const auto pinned = takeSelection())
            change(Tr::tr("pin"), [&](auto& all, std::size_t at) {
                offerCandidates(all[at], {{pinned->docId, pinned->spans.front(), pinned->evidence.front()}});
                confirmCandidate(all[at], 0);
                all[at].unanswerable = false;
            });
    }

    void extend() {
        const std::vector<EvidencePlace> passages = (*tuning_.scored().evaluation.evidence)[current().value()];
        const std::size_t open = tuning_.openIn(tuning_.scored().collection);
        if (const Question& marked = list_.all()[*current()]; !marked.confirmed || marked.evidence.empty())
            return answerWithSelection();
        if (std::none_of(passages.begin(), passages.end(),
                         [open](const EvidencePlace& passage) { return passage.counts() && passage.document == open; }))
            return shell_.say(Tr::tr("That question's evidence is not in this document. Pin the selection by itself."));
        if (const auto pinned = takeSelection())
            change(Tr::tr("pin"), [&](auto& all, std::size_t at) {
                all[at].evidence.push_back(pinned->evidence.front());
                if (!all[at].spans.empty())
                    all[at].spans.push_back(pinned->spans.front());
            });
    }

    Shell& shell_;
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
    QAction* export_ = nullptr;
};

} // namespace

void installQuestionsTab(Shell& shell, QuestionIntake& intake) {
    shell.panels().addTable(new QuestionsTab(shell, intake), 300, "Questions",
                            Tr::tr("Your questions and pinned passages, scored as you tune."), {chunksView});
}

} // namespace chunkscope::ui
