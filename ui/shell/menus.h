#pragma once

#include "ui/shell/ids.h"

#include <QKeySequence>
#include <QString>

#include <functional>
#include <map>

class QAction;
class QMenu;

namespace chunkscope::ui {

class Shell;

/// The menu bar's menus and their actions. A menu shows once it has an entry.
class Menus {
public:
    explicit Menus(Shell& shell);

    /// Entries stand in rising `order`, with a separator between hundreds. The shortcut also works while the menu bar
    /// is hidden. An Error that `run` throws becomes a notice.
    QAction* add(Menu menu, int order, const QString& text, const QString& tip, const QKeySequence& shortcut,
                 std::function<void()> run);
    /// The same for an action that other parts use.
    QAction* add(ActionId id, Menu menu, int order, const QString& text, const QString& tip,
                 const QKeySequence& shortcut, std::function<void()> run);
    QMenu* addSubmenu(Menu menu, int order, const QString& text);

    /// Ask for another feature's action when the user acts, since that feature may be installed after yours.
    QAction& action(ActionId id) const { return *actions_.at(id); }
    QMenu& menu(Menu menu) const { return *menus_.at(menu); }

private:
    Shell& shell_;
    std::map<Menu, QMenu*> menus_;
    std::map<ActionId, QAction*> actions_;
};

} // namespace chunkscope::ui
