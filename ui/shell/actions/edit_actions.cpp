#include "ui/shell/actions/actions.h"

#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/chunk_wording.h"
#include "ui/widgets/text/text_view.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QUndoStack>

namespace chunkscope::ui {

void installEditActions(Shell& shell) {
    constexpr auto edit = Menu::Edit;
    Session& session = shell.session();
    QUndoStack& stack = session.undoStack();
    QAction* undo = shell.menus().add(edit, 100, Tr::tr("&Undo"), Tr::tr("Takes the last change back."),
                                      QKeySequence::Undo, [&stack] { stack.undo(); });
    QAction* redo = shell.menus().add(edit, 110, Tr::tr("&Redo"), Tr::tr("Makes the change again."), {},
                                      [&stack] { stack.redo(); });
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    const auto follow = [undo, redo, &stack] {
        undo->setText((Tr::tr("&Undo %1").arg(plainMenuText(stack.undoText()))).trimmed());
        undo->setEnabled(stack.canUndo());
        redo->setText((Tr::tr("&Redo %1").arg(plainMenuText(stack.redoText()))).trimmed());
        redo->setEnabled(stack.canRedo());
    };
    follow();
    QObject::connect(&stack, &QUndoStack::indexChanged, undo, follow);

    const auto copyChunk = [&shell, &session] {
        if (!session.selected())
            return;
        QGuiApplication::clipboard()->setText(embeddedText(session.result(), *session.selected()));
        shell.say(Tr::tr("Copied chunk #%1.").arg(*session.selected()));
    };
    shell.menus().add(edit, 200, Tr::tr("&Copy"), Tr::tr("Copies the selected text, or else the selected chunk."),
                      QKeySequence::Copy, [&shell, copyChunk] {
                          const TextView* text = shell.views().current().text;
                          if (text && !text->selection().empty())
                              text->copy();
                          else
                              copyChunk();
                      });
    shell.menus().add(ActionId::CopyChunk, edit, 210, Tr::tr("Copy C&hunk"),
                      Tr::tr("Copies the selected chunk with its context, as it is embedded."),
                      QKeySequence("Ctrl+Shift+C"), copyChunk);
    shell.menus().add(edit, 230, Tr::tr("Select &All"), Tr::tr("Selects the whole text."), QKeySequence::SelectAll,
                      [&shell] {
                          if (TextView* text = shell.views().current().text)
                              text->setSelection({0, text->text().size()});
                      });
}

} // namespace chunkscope::ui
