#include "ui/features/review/typing_guard.h"

#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QUndoStack>

#include <algorithm>

namespace chunkscope::ui {

namespace {

/// Separates the letters of a word from verdicts that are given after a look at each chunk.
constexpr quint64 pauseMilliseconds = 500;

} // namespace

TypingGuard::TypingGuard(Shell& shell) : QObject(&shell), shell_(shell) {
    QCoreApplication::instance()->installEventFilter(this);
    connect(&shell.views(), &ViewStack::viewChanged, this, [this] {
        if (shell_.views().current().id == reviewView)
            typing_ = isTyping(shell_);
    });
}

void TypingGuard::follow(const QKeyEvent& key, const QWidget& focused) {
    const int code = key.key();
    if (takesText(&focused) || (code != Qt::Key_Shift && (key.text().isEmpty() || !key.text()[0].isPrint())))
        burst_.reset();
    if (code == Qt::Key_Escape || code == Qt::Key_F6) {
        typing_ = false;
    } else if (!takesText(&focused)) {
        const bool steps = code == Qt::Key_F8 ||
                           (key.modifiers().testFlag(Qt::AltModifier) && (code == Qt::Key_Up || code == Qt::Key_Down));
        // A character that is no review key shows that someone is typing, and believes a field to have the cursor.
        const bool types = (key.modifiers() & ~Qt::ShiftModifier) == Qt::NoModifier && key.text().size() == 1 &&
                           (key.text()[0].isLetter() || key.text()[0].isPunct()) && !wouldReview(key);
        followBurst(key, types);
        typing_ = types || (typing_ && !steps);
    } else if (code == Qt::Key_Return || code == Qt::Key_Enter) {
        // In an editor of several lines, Enter is text.
        typing_ = focused.inherits("QPlainTextEdit");
    } else if (code != Qt::Key_Tab && code != Qt::Key_Backtab && code != Qt::Key_Shift) {
        typing_ = true;
    }
}

void TypingGuard::followBurst(const QKeyEvent& key, bool types) {
    // The same key twice is a reviewer who is going fast, since hardly a word begins so.
    if (burst_ && (key.timestamp() - burst_->lastTime > pauseMilliseconds || key.key() == burst_->lastKey))
        burst_.reset();
    Session& session = shell_.session();
    if (burst_ && types)
        takeBack(*std::exchange(burst_, std::nullopt));
    else if (!burst_ && !typing_ && wouldReview(key) && session.selected())
        burst_ = {session.undoStack().index(), *session.selected(), session.selectedChunks(),
                  session.project().wanted()};
    if (burst_) {
        burst_->lastKey = key.key();
        burst_->lastTime = key.timestamp();
    }
}

void TypingGuard::takeBack(const Burst& burst) {
    Session& session = shell_.session();
    if (session.undoStack().index() <= burst.undoIndex)
        return;
    session.undoStack().setIndex(burst.undoIndex);
    if (session.project().wanted() == burst.document)
        session.selectMany(burst.chunks, burst.chunk);
    shell_.say(Tr::tr("That looked like a typed word, so its review keys were undone. Press Esc to review by keys."));
}

bool TypingGuard::wouldReview(const QKeyEvent& key) const {
    // Some keyboards need Shift or AltGr for "[", so the modifiers do not count.
    return !key.modifiers().testFlag(Qt::ControlModifier) && !key.modifiers().testFlag(Qt::AltModifier) &&
           std::ranges::any_of(shell_.menus().menu(Menu::Review).actions(), [&](const QAction* action) {
               return !action->shortcut().isEmpty() && action->shortcut()[0].key() == key.key();
           });
}

bool TypingGuard::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type != QEvent::FocusIn && type != QEvent::MouseButtonPress && type != QEvent::ShortcutOverride &&
        type != QEvent::KeyPress)
        return false;
    const auto* widget = qobject_cast<QWidget*>(watched);
    if (widget == nullptr || widget->window() != &shell_)
        return false;

    if (type == QEvent::FocusIn) {
        // Who only tabs through a field has not begun to type.
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        typing_ = typing_ || (takesText(widget) && reason != Qt::TabFocusReason && reason != Qt::BacktabFocusReason);
        return false;
    }
    if (type == QEvent::MouseButtonPress) {
        burst_.reset();
        if (widget != &shell_.part(Part::MenuBar))
            typing_ = isTyping(shell_);
        return false;
    }

    const auto& key = static_cast<const QKeyEvent&>(*event);
    if (type == QEvent::ShortcutOverride && widget == shell_.focusWidget())
        follow(key, *widget);
    const bool reviews =
        type == QEvent::ShortcutOverride ? wouldReview(key) : key.key() == Qt::Key_Space && buttons_.contains(widget);
    if (!typing_ || !reviews || takesText(widget) || !shell_.menus().action(ActionId::Accept).isEnabled())
        return false;
    shell_.say(Tr::tr("No field has the cursor. To review by keys, press Esc or click the text first."));
    event->accept();
    return true;
}

} // namespace chunkscope::ui
