#include "ui/panels/banner.h"
#include "ui/panels/controls.h"
#include "ui/panels/section.h"
#include "ui/review/review_features.h"
#include "ui/review/review_wording.h"
#include "ui/state/open_project.h"
#include "ui/state/preferences.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPointer>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

class Verdicts : public QObject {
public:
    explicit Verdicts(Workbench& bench)
        : QObject(&bench.window()), bench_(bench), state_(bench.state()), project_(OpenProject::of(state_)),
          section_(bench.addSection(Workbench::Side::Right, "Review", 390)), note_(new QLineEdit) {
        addJudgement(Judgement::Accept, "&Accept", "Accepts the selected chunk, and goes to the next.", Qt::Key_A);
        addJudgement(Judgement::Flag, "&Flag", "Flags the selected chunk, and lets you say why.", Qt::Key_F);
        addJudgement(Judgement::Exclude, "E&xclude", "Leaves the selected chunk out of exports, and goes to the next.",
                     Qt::Key_X);
        actions_ << addReviewAction(bench, "Write a &Note", "Puts the cursor into the selected chunk's note.",
                                    Qt::Key_N, [this] { editNote(); })
                 << addReviewAction(bench, "&Withdraw Verdict",
                                    "Removes your verdict and note from the selected chunk.", Qt::Key_W,
                                    [this] { give(here(), Judgement::None, ""); })
                 << addReviewAction(bench, "Next &Unreviewed Chunk",
                                    "Selects the next chunk that has no verdict of yours, or a stale one.", Qt::Key_U,
                                    [this] { goToUnreviewed(); });
        addReviewAction(bench, "&Your Name…", "Sets the name under which your verdicts are kept.", {},
                        [this] { askName(); });

        section_.addSideBySide({buttons_[Judgement::Accept], buttons_[Judgement::Flag], buttons_[Judgement::Exclude]});
        note_->setObjectName("review-note");
        note_->setPlaceholderText("Note (N)");
        describeControl(*note_, "Note",
                        "Your note on the selected chunk. Enter keeps it, and Escape drops what you typed.");
        note_->installEventFilter(this);
        section_.add(note_);
        lines_ = section_.add(makeNote());
        lines_->setObjectName("review-verdicts");

        connect(note_, &QLineEdit::textEdited, this, [this] {
            if (!noted_ && reviewable())
                noted_ = here();
        });
        connect(note_, &QLineEdit::editingFinished, this, &Verdicts::keepNote);
        connect(&project_, &OpenProject::aboutToSave, this, &Verdicts::keepNote);
        connect(&state_, &State::selectionChanged, this, &Verdicts::show);
        connect(&project_, &OpenProject::replaced, this, [this] {
            noted_.reset();
            show();
        });
        show();
    }

    bool eventFilter(QObject*, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter)
            return false;
        if (key == Qt::Key_Escape) {
            noted_.reset();
            show();
        }
        keepNote();
        // The letters are verdicts again only once no field has the focus.
        if (returnTo_ && returnTo_->isVisible())
            returnTo_->setFocus();
        else
            note_->clearFocus();
        return true;
    }

private:
    /// A chunk as it was seen, which the state may since have left.
    struct Target {
        std::string document;
        Result result;
        std::size_t chunk = 0;
    };

    bool reviewable() const { return state_.selected() && project_.current() != nullptr; }
    Target here() const { return {project_.current()->id, state_.result(), *state_.selected()}; }

    /// The reviewer's own verdict, even if it is newer than the result.
    Verdict own(const Target& target) const {
        const Anchor anchor = AnchorMaker(target.result).ofChunk(target.chunk);
        if (const ProjectDocument* document = project_.find(target.document))
            for (const Verdict& verdict : document->review.verdicts)
                if (verdict.anchor == anchor && verdict.author == OpenProject::reviewer())
                    return verdict;
        const Verdict* verdict = verdictBy(target.result, target.chunk, OpenProject::reviewer());
        return verdict != nullptr ? *verdict : Verdict();
    }

    void give(const Target& target, Judgement judgement, const std::string& note,
              const QString& label = "withdrawing a verdict") {
        project_.change(label, [&](Project& project) {
            if (ProjectDocument* document = project.find(target.document))
                judge(document->review, target.result, target.chunk, OpenProject::reviewer(), judgement, note);
        });
    }

    void addJudgement(Judgement judgement, const QString& text, const QString& tip, Qt::Key key) {
        const QString name = QString(text).remove('&');
        const auto run = [this, judgement, name] {
            keepNote();
            const Target target = here();
            give(target, judgement, own(target).note, name.toLower());
            if (judgement == Judgement::Flag)
                editNote();
            else if (target.chunk + 1 < target.result.chunks().size())
                state_.select(target.chunk + 1);
            else
                bench_.say("That was the last chunk of this document.");
        };
        actions_ << addReviewAction(bench_, text, tip, key, run);
        QPushButton* button = buttons_[judgement] =
            makeButton(name, tip + " (" + QKeySequence(key).toString() + ')', [this, run, judgement] {
                // The click has already toggled the button, which is to say that it was lit before.
                if (buttons_[judgement]->isChecked())
                    run();
                else
                    give(here(), Judgement::None, own(here()).note);
                show();
            });
        button->setText(markOf(judgement) + ' ' + name);
        button->setCheckable(true);
    }

    void editNote() {
        section_.setFolded(false);
        if (QWidget* focused = QApplication::focusWidget(); focused != note_)
            returnTo_ = focused;
        if (auto* panel = qobject_cast<QScrollArea*>(&bench_.part(Workbench::Part::Right)))
            panel->ensureWidgetVisible(note_);
        note_->setFocus();
        note_->end(false);
    }

    void keepNote() {
        if (const auto target = std::exchange(noted_, std::nullopt))
            give(*target, own(*target).judgement, note_->text().toStdString(), "note");
    }

    void goToUnreviewed() {
        const Result& result = state_.result();
        for (std::size_t step = 1; step <= result.chunks().size(); ++step) {
            const std::size_t chunk = (*state_.selected() + step) % result.chunks().size();
            const Verdict* verdict = verdictBy(result, chunk, OpenProject::reviewer());
            if (verdict == nullptr || verdict->judgement == Judgement::None ||
                verdict->anchor.chunk != chunkDigest(result, chunk))
                return state_.select(chunk);
        }
        bench_.say("Every chunk of this document has your verdict.");
    }

    void askName() {
        const auto keep = [this](const QString& name) {
            if (!name.trimmed().isEmpty())
                setPreference("reviewer", name.trimmed());
            show();
        };
        const QString name = qs(OpenProject::reviewer());
        bench_.notify({.text = (name.isEmpty() ? "Your verdicts have no name."
                                               : "Your verdicts are kept under the name " + name + '.') +
                               " A new name holds for those that you give from now on.",
                       .input = Notice::Input{.name = "Your name"},
                       .actions = {{"Use This Name", keep}}});
    }

    void show() {
        section_.setVisible(reviewable());
        for (QAction* action : actions_)
            action->setEnabled(reviewable());
        // A note belongs to the chunk on which it was begun.
        if (noted_ &&
            (!reviewable() || noted_->result.source != state_.source() || noted_->chunk != *state_.selected()))
            keepNote();
        if (!reviewable())
            return;
        const Result& result = state_.result();
        const std::size_t chunk = *state_.selected();
        const Verdict* verdict = verdictBy(result, chunk, OpenProject::reviewer());
        const bool fresh = verdict != nullptr && verdict->anchor.chunk == chunkDigest(result, chunk);
        section_.setTitle(QString("Review of #%1").arg(chunk));
        for (const auto& [judgement, button] : buttons_)
            button->setChecked(fresh && verdict->judgement == judgement);
        if (const QString text = verdict != nullptr ? qs(verdict->note) : QString(); !noted_ && text != note_->text()) {
            note_->setText(text);
            note_->setCursorPosition(note_->hasFocus() ? static_cast<int>(text.size()) : 0);
        }
        const bool more = result.review && result.review->on(chunk).size() > (fresh ? 1U : 0U);
        setNote(*lines_,
                (more ? verdictLines(result, chunk) : QString()) +
                    (hasStaleVerdict(result, chunk) ? "\nStale: the chunk has changed since. Judge it again." : ""));
    }

    Workbench& bench_;
    State& state_;
    OpenProject& project_;
    Section& section_;
    QLineEdit* note_;
    QLabel* lines_;
    std::map<Judgement, QPushButton*> buttons_;
    QList<QAction*> actions_;
    /// The chunk whose note is being typed.
    std::optional<Target> noted_;
    QPointer<QWidget> returnTo_;
};

} // namespace

void installVerdictActions(Workbench& bench) {
    new Verdicts(bench);
}

} // namespace chunkscope::ui
