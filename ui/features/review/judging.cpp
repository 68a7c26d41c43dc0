#include "ui/features/review/judging.h"

#include "ui/features/review/progress.h"
#include "ui/features/review/review_wording.h"
#include "ui/features/review/typing_guard.h"
#include "ui/features/review/verdict_box.h"
#include "ui/session/base/preferences.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/section.h"

#include <QAction>

namespace chunkscope::ui {

Judging::Judging(Shell& shell)
    : QObject(&shell), shell_(shell), session_(shell.session()), project_(session_.project()),
      section_(shell.panels().addSection(Side::Right, 390, "Review", Tr::tr("Verdict"), {chunksView, pagesView})),
      guard_(new TypingGuard(shell)) {
    Menus& menus = shell.menus();
    for (const VerdictCommand& command : verdictCommands())
        addKey(menus.add(command.id, Menu::Review, 100, command.text, command.tip, command.key,
                         [this, judgement = command.judgement] { judge(judgement); }));
    addKey(menus.add(Menu::Review, 110, Tr::tr("Write a &Note"),
                     Tr::tr("Puts the cursor into the selected chunks' note."), Qt::Key_N, [this] { editNote(); }));
    addKey(menus.add(Menu::Review, 110, Tr::tr("&Withdraw Verdict"),
                     Tr::tr("Removes your verdict and note from the selected chunks."), Qt::Key_W,
                     [this] { change(selection(), {Judgement::None, ""}, Tr::tr("withdrawing a verdict")); }));
    addKey(
        menus.add(Menu::Review, 110, Tr::tr("Next &Unreviewed Chunk"),
                  Tr::tr("Selects the next chunk that you have not judged as it is now, in this document or the next."),
                  Qt::Key_U, [this] { goToUnreviewed(); }));
    menus.add(Menu::Review, 110, Tr::tr("&Your Name…"), Tr::tr("Sets the name under which your verdicts are kept."), {},
              [this] { askName(); });
    sectionBox_ = section_.add(new VerdictBox(session_, *this, "review"));

    connect(&session_, &Session::selectionChanged, this, &Judging::follow);
    connect(&shell.views(), &ViewStack::viewChanged, this, &Judging::follow);
    connect(&project_, &OpenProject::replaced, this, &Judging::follow);
    follow();
}

void Judging::addKey(QAction* action) {
    // A key that is held down would judge chunks faster than anyone reads them.
    action->setAutoRepeat(false);
    keys_ << action;
}

void Judging::setReviewView(VerdictBox& box, std::function<std::optional<std::size_t>(std::size_t)> next) {
    viewBox_ = &box;
    nextListed_ = std::move(next);
}

bool Judging::possible() const {
    const ViewId view = shell_.views().current().id;
    return session_.selected() && project_.current() != nullptr &&
           (view == chunksView || view == pagesView || view == reviewView);
}

Judging::Target Judging::selection() const {
    return {project_.current()->id, session_.result(), session_.selectedChunks()};
}

void Judging::change(const Target& target, const VerdictChange& change, const QString& label) {
    const bool many = target.chunks.size() > 1;
    project_.change(many ? Tr::tr("%1 (%2)").arg(label, chunksText(target.chunks.size())) : label,
                    [&](Project& project) {
                        if (ProjectDocument* document = project.find(target.document))
                            judgeAll(document->review, target.result, target.chunks, OpenProject::reviewer(), change);
                    });
}

void Judging::judge(Judgement judgement) {
    currentBox().keepNote();
    const Target target = selection();
    change(target, {judgement}, qs(nameOf(judgement)));
    if (judgement == Judgement::Flag)
        editNote();
    else
        goOn(target);
    if (target.chunks.size() > 1)
        shell_.say(Tr::tr("%1: %2. Ctrl+Z takes that back.").arg(chunksText(target.chunks.size()), wordOf(judgement)));
}

void Judging::goOn(const Target& judged) {
    const std::size_t last = judged.chunks.back();
    const auto next = shell_.views().current().id == reviewView ? nextListed_(last) : last + 1;
    if (next && *next < judged.result.chunks().size())
        session_.select(*next);
    else
        shell_.say(Tr::tr("That was the last chunk. Press U for one that you have not judged."));
}

void Judging::goToUnreviewed() {
    if (const auto chunk = firstUnjudged(session_.result(), *session_.selected() + 1))
        return session_.select(*chunk);
    if (const ProjectDocument* document = nextUnjudgedDocument(session_)) {
        const auto& result = session_.corpus().entry(document->id).result;
        const auto chunk = result ? firstUnjudged(*result, 0) : std::nullopt;
        return project_.show(document->id, chunk ? std::optional(result->chunks()[*chunk].span) : std::nullopt);
    }
    shell_.say(session_.corpus().waiting() > 0
                   ? Tr::tr("You have judged every chunk so far. Other documents are still being read.")
                   : Tr::tr("You have judged every chunk."));
}

VerdictBox& Judging::currentBox() const {
    return shell_.views().current().id == reviewView ? *viewBox_ : *sectionBox_;
}

void Judging::editNote() {
    if (&currentBox() == sectionBox_) {
        section_.setFolded(false);
        SidePanel& panel = shell_.panels().side(Side::Right);
        panel.show();
        panel.ensureWidgetVisible(sectionBox_);
    }
    guard_->expectTyping();
    currentBox().editNote();
}

void Judging::askName() {
    const auto keep = [this](const QString& name) {
        if (!name.trimmed().isEmpty())
            setPreference("reviewer", name.trimmed());
        // All that shows "your" verdicts follows the result.
        session_.run();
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

void Judging::follow() {
    section_.setVisible(session_.selected() && project_.current() != nullptr);
    for (QAction* key : keys_)
        key->setEnabled(possible());
    if (possible())
        section_.setTitle(session_.selectedCount() > 1
                              ? Tr::tr("Verdict on %1").arg(chunksText(session_.selectedCount()))
                              : Tr::tr("Verdict on #%1").arg(*session_.selected()));
    for (VerdictBox* box : {sectionBox_, viewBox_})
        if (box != nullptr)
            box->follow();
}

} // namespace chunkscope::ui
