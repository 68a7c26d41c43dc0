#include "ui/features/review/review.h"

#include "ui/features/review/review_wording.h"
#include "ui/features/review/typing_guard.h"
#include "ui/session/base/preferences.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/section.h"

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
    explicit Verdicts(Shell& shell)
        : QObject(&shell), shell_(shell), session_(shell.session()), project_(session_.project()),
          section_(shell.panels().addSection(Side::Right, 390, "Review", Tr::tr("Review"),
                                             {chunksView, pagesView, reviewView})),
          note_(new QLineEdit) {
        addJudgement(ActionId::Accept, Judgement::Accept, Tr::tr("&Accept"),
                     Tr::tr("Accepts the selected chunk, and goes to the next."), Qt::Key_A);
        addJudgement(ActionId::Flag, Judgement::Flag, Tr::tr("&Flag"),
                     Tr::tr("Flags the selected chunk, and lets you say why."), Qt::Key_F);
        addJudgement(ActionId::Exclude, Judgement::Exclude, Tr::tr("E&xclude"),
                     Tr::tr("Leaves the selected chunk out of exports, and goes to the next."), Qt::Key_X);
        actions_ << shell.menus().add(Menu::Review, 110, Tr::tr("Write a &Note"),
                                      Tr::tr("Puts the cursor into the selected chunk's note."), Qt::Key_N,
                                      [this] { editNote(); })
                 << shell.menus().add(Menu::Review, 110, Tr::tr("&Withdraw Verdict"),
                                      Tr::tr("Removes your verdict and note from the selected chunk."), Qt::Key_W,
                                      [this] { give(here(), Judgement::None, ""); })
                 << shell.menus().add(Menu::Review, 110, Tr::tr("Next &Unreviewed Chunk"),
                                      Tr::tr("Selects the next chunk that has no verdict of yours, or a stale one."),
                                      Qt::Key_U, [this] { goToUnreviewed(); });
        shell.menus().add(Menu::Review, 110, Tr::tr("&Your Name…"),
                          Tr::tr("Sets the name under which your verdicts are kept."), {}, [this] { askName(); });

        const QWidget* row = section_.addSideBySide(
            {buttons_[Judgement::Accept], buttons_[Judgement::Flag], buttons_[Judgement::Exclude]});
        guard_ = new TypingGuard(shell, *row);
        note_->setObjectName("review-note");
        note_->setPlaceholderText(Tr::tr("Note (N)"));
        describeControl(*note_, Tr::tr("Note"),
                        Tr::tr("Your note on the selected chunk. Enter keeps it, and Escape drops what you typed."));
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
        connect(&session_, &Session::selectionChanged, this, &Verdicts::show);
        connect(&shell.views(), &ViewStack::viewChanged, this, &Verdicts::show);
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
    /// A chunk as it was seen, which the session may since have left.
    struct Target {
        std::string document;
        Result result;
        std::size_t chunk = 0;
    };

    /// A chunk that is not on screen is never judged.
    bool reviewable() const {
        return session_.selected() && project_.current() != nullptr && shell_.views().current().showsText;
    }
    Target here() const { return {project_.current()->id, session_.result(), *session_.selected()}; }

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
              const QString& label = Tr::tr("withdrawing a verdict")) {
        project_.change(label, [&](Project& project) {
            if (ProjectDocument* document = project.find(target.document))
                judge(document->review, target.result, target.chunk, OpenProject::reviewer(), judgement, note);
        });
    }

    void addJudgement(ActionId id, Judgement judgement, const QString& text, const QString& tip, Qt::Key key) {
        const QString name = QString(text).remove('&');
        const auto run = [this, judgement, name] {
            keepNote();
            const Target target = here();
            give(target, judgement, own(target).note, name.toLower());
            if (judgement == Judgement::Flag)
                editNote();
            else if (target.chunk + 1 < target.result.chunks().size())
                session_.select(target.chunk + 1);
            else
                shell_.say(Tr::tr("That was the last chunk of this document."));
        };
        actions_ << shell_.menus().add(id, Menu::Review, 100, text, tip, key, run);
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
        SidePanel& panel = shell_.panels().side(Side::Right);
        panel.show();
        panel.ensureWidgetVisible(note_);
        guard_->expectTyping();
        note_->setFocus();
        note_->end(false);
    }

    void keepNote() {
        if (const auto target = std::exchange(noted_, std::nullopt))
            give(*target, own(*target).judgement, note_->text().toStdString(), Tr::tr("note"));
    }

    void goToUnreviewed() {
        const Result& result = session_.result();
        for (std::size_t step = 1; step <= result.chunks().size(); ++step) {
            const std::size_t chunk = (*session_.selected() + step) % result.chunks().size();
            const Verdict* verdict = verdictBy(result, chunk, OpenProject::reviewer());
            if (verdict == nullptr || verdict->judgement == Judgement::None ||
                verdict->anchor.chunk != chunkDigest(result, chunk))
                return session_.select(chunk);
        }
        shell_.say(Tr::tr("Every chunk of this document has your verdict."));
    }

    void askName() {
        const auto keep = [this](const QString& name) {
            if (!name.trimmed().isEmpty())
                setPreference("reviewer", name.trimmed());
            show();
        };
        const QString name = qs(OpenProject::reviewer());
        shell_.notify(
            {.text = name.isEmpty()
                         ? Tr::tr("Your verdicts have no name. A new name holds for those that you give from now on.")
                         : Tr::tr("Your verdicts are kept under the name %1. A new name holds for those that you give "
                                  "from now on.")
                               .arg(name),
             .input = Notice::Input{.name = Tr::tr("Your name")},
             .actions = {{Tr::tr("Use This Name"), keep}}});
    }

    void show() {
        section_.setVisible(reviewable());
        for (QAction* action : actions_)
            action->setEnabled(reviewable());
        // A note belongs to the chunk on which it was begun.
        if (noted_ &&
            (!reviewable() || noted_->result.source != session_.source() || noted_->chunk != *session_.selected()))
            keepNote();
        if (!reviewable())
            return;
        const Result& result = session_.result();
        const std::size_t chunk = *session_.selected();
        const Verdict* verdict = verdictBy(result, chunk, OpenProject::reviewer());
        const bool fresh = verdict != nullptr && verdict->anchor.chunk == chunkDigest(result, chunk);
        section_.setTitle(Tr::tr("Review of #%1").arg(chunk));
        for (const auto& [judgement, button] : buttons_)
            button->setChecked(fresh && verdict->judgement == judgement);
        if (const QString text = verdict != nullptr ? qs(verdict->note) : QString(); !noted_ && text != note_->text()) {
            note_->setText(text);
            note_->setCursorPosition(note_->hasFocus() ? static_cast<int>(text.size()) : 0);
        }
        const bool more = result.review && result.review->on(chunk).size() > (fresh ? 1U : 0U);
        setNote(*lines_, (more ? verdictLines(result, chunk) : QString()) +
                             (hasStaleVerdict(result, chunk)
                                  ? '\n' + Tr::tr("Stale: the chunk has changed since. Judge it again.")
                                  : QString()));
    }

    Shell& shell_;
    Session& session_;
    OpenProject& project_;
    Section& section_;
    QLineEdit* note_;
    QLabel* lines_;
    TypingGuard* guard_;
    std::map<Judgement, QPushButton*> buttons_;
    QList<QAction*> actions_;
    /// The chunk whose note is being typed.
    std::optional<Target> noted_;
    QPointer<QWidget> returnTo_;
};

} // namespace

void installVerdictActions(Shell& shell) {
    new Verdicts(shell);
}

} // namespace chunkscope::ui
