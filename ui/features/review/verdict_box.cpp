#include "ui/features/review/verdict_box.h"

#include "ui/features/review/progress.h"
#include "ui/features/review/review_wording.h"
#include "ui/features/review/typing_guard.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

/// The judgement and the note of yours that all of the chunks have; each is empty where they differ.
Verdict sharedVerdict(const Result& result, const std::vector<std::size_t>& chunks) {
    const std::string author = OpenProject::reviewer();
    Verdict shared;
    for (const std::size_t chunk : chunks) {
        const Verdict* verdict = verdictBy(result, chunk, author);
        if (verdict == nullptr)
            return {};
        const Judgement judgement = currentJudgement(*result.review, chunk, author);
        if (chunk == chunks.front())
            shared = {.judgement = judgement, .note = verdict->note};
        if (judgement != shared.judgement)
            shared.judgement = Judgement::None;
        if (verdict->note != shared.note)
            shared.note.clear();
    }
    return shared;
}

} // namespace

VerdictBox::VerdictBox(Session& session, Judging& judging, const QString& name)
    : session_(session), judging_(judging), note_(new QLineEdit), others_(makeNote()) {
    auto* row = new QHBoxLayout;
    row->setSpacing(dp(8));
    for (const VerdictCommand& command : verdictCommands()) {
        const QString text = QString(command.text).remove('&');
        QPushButton* button = buttons_[command.judgement] =
            makeButton(text, command.tip + " (" + QKeySequence(command.key).toString() + ')',
                       [this, judgement = command.judgement] { click(judgement); });
        button->setText(markOf(command.judgement) + ' ' + text);
        button->setCheckable(true);
        // A click leaves the focus where it is, so that Space does not judge the next chunk as well.
        button->setFocusPolicy(Qt::TabFocus);
        judging.guard().keepSpaceFrom(*button);
        row->addWidget(button, 1);
    }
    note_->setObjectName(name + "-note");
    describeControl(*note_, Tr::tr("Note"),
                    Tr::tr("Your note on the selected chunks. Enter keeps it, and Escape drops what you typed."));
    note_->installEventFilter(this);
    others_->setObjectName(name + "-verdicts");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(dp(4));
    column->addLayout(row);
    column->addWidget(note_);
    column->addWidget(others_);

    connect(note_, &QLineEdit::textEdited, this, [this] {
        if (!noted_ && judging_.possible())
            noted_ = judging_.selection();
    });
    connect(note_, &QLineEdit::editingFinished, this, &VerdictBox::keepNote);
    connect(&session.project(), &OpenProject::aboutToSave, this, &VerdictBox::keepNote);
    connect(&session.project(), &OpenProject::replaced, this, [this] { noted_.reset(); });
}

void VerdictBox::click(Judgement judgement) {
    // The click has already toggled the button, so one that is unlit now held the verdict before.
    if (buttons_[judgement]->isChecked())
        judging_.judge(judgement);
    else
        judging_.change(judging_.selection(), {Judgement::None}, Tr::tr("withdrawing a verdict"));
    follow();
}

bool VerdictBox::eventFilter(QObject*, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter)
        return false;
    if (key == Qt::Key_Escape) {
        noted_.reset();
        follow();
    }
    keepNote();
    // The letters are verdicts again only once no field has the focus.
    if (returnTo_ && returnTo_->isVisible())
        returnTo_->setFocus();
    else
        note_->clearFocus();
    return true;
}

void VerdictBox::editNote() {
    if (QWidget* focused = QApplication::focusWidget(); focused != note_)
        returnTo_ = focused;
    note_->setFocus();
    note_->end(false);
}

void VerdictBox::keepNote() {
    if (const auto target = std::exchange(noted_, std::nullopt))
        judging_.change(*target, {.note = note_->text().toStdString()}, Tr::tr("note"));
}

void VerdictBox::follow() {
    const std::vector<std::size_t> chunks = session_.selectedChunks();
    // A note belongs to the chunks on which it was begun.
    if (noted_ && (!judging_.possible() || noted_->result.source != session_.source() || noted_->chunks != chunks))
        keepNote();
    setEnabled(judging_.possible());
    const Verdict own = sharedVerdict(session_.result(), chunks);
    for (const auto& [judgement, button] : buttons_)
        button->setChecked(own.judgement == judgement);
    note_->setPlaceholderText(chunks.size() > 1 ? Tr::tr("One note for %1 (N)").arg(chunksText(chunks.size()))
                                                : Tr::tr("Note (N)"));
    if (const QString text = qs(own.note); !noted_ && text != note_->text()) {
        note_->setText(text);
        note_->setCursorPosition(note_->hasFocus() ? static_cast<int>(text.size()) : 0);
    }
    if (chunks.size() == 1)
        showOthers(own.judgement != Judgement::None || !own.note.empty());
    else
        setNote(*others_, {});
}

void VerdictBox::showOthers(bool hasOwn) {
    const Result& result = session_.result();
    const std::size_t chunk = *session_.selected();
    QStringList lines;
    const bool stale = hasStaleVerdict(result, chunk);
    if (stale || (result.review && result.review->on(chunk).size() > (hasOwn ? 1U : 0U)))
        lines << verdictLines(result, chunk);
    if (stale)
        lines << Tr::tr("The chunk has changed since a stale verdict was given. Judge it again.");
    setNote(*others_, lines.join('\n'));
}

} // namespace chunkscope::ui
