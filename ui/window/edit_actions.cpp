#include "ui/window/edit_actions.h"

#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/chunk_wording.h"
#include "ui/views/text_view.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QUndoStack>

namespace chunkscope::ui {

void installEditActions(Workbench& bench) {
    constexpr auto edit = Workbench::Menu::Edit;
    State& state = bench.state();
    QUndoStack& stack = state.undoStack();
    QAction* undo = bench.addAction(edit, 100, "&Undo", "Takes the last change back.", QKeySequence::Undo,
                                    [&stack] { stack.undo(); });
    QAction* redo = bench.addAction(edit, 110, "&Redo", "Makes the change again.", {}, [&stack] { stack.redo(); });
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    const auto follow = [undo, redo, &stack] {
        undo->setText(("&Undo " + plainMenuText(stack.undoText())).trimmed());
        undo->setEnabled(stack.canUndo());
        redo->setText(("&Redo " + plainMenuText(stack.redoText())).trimmed());
        redo->setEnabled(stack.canRedo());
    };
    follow();
    QObject::connect(&stack, &QUndoStack::indexChanged, undo, follow);

    const auto copyChunk = [&bench, &state] {
        if (!state.selected())
            return;
        QGuiApplication::clipboard()->setText(embeddedText(state.result(), *state.selected()));
        bench.say(QString("Copied chunk #%1.").arg(*state.selected()));
    };
    bench.addAction(edit, 200, "&Copy", "Copies the selected text, or else the selected chunk.", QKeySequence::Copy,
                    [&bench, copyChunk] {
                        const TextView* text = bench.textView(bench.currentView());
                        if (text && !text->selection().empty())
                            text->copy();
                        else
                            copyChunk();
                    });
    bench.addAction(edit, 210, "Copy C&hunk", "Copies the selected chunk with its context, as it is embedded.",
                    QKeySequence("Ctrl+Shift+C"), copyChunk);
    bench.addAction(edit, 230, "Select &All", "Selects the whole text.", QKeySequence::SelectAll, [&bench] {
        if (TextView* text = bench.textView(bench.currentView()))
            text->setSelection({0, text->text().size()});
    });
}

} // namespace chunkscope::ui
