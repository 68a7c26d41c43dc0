#include "ui/shell/menus.h"

#include "ui/session/base/qt_text.h"
#include "ui/shell/shell.h"

#include <QMenu>
#include <QMenuBar>

#include <algorithm>

namespace chunkscope::ui {

namespace {

constexpr const char* orderProperty = "order";

/// Puts an entry in its place, and a separator before each hundred. QMenu hides those that separate nothing.
void insertInOrder(QMenu& menu, QAction* action, int order) {
    const auto insert = [&](QAction* entry, double place) {
        const auto entries = menu.actions();
        const auto after = std::find_if(entries.begin(), entries.end(), [&](QAction* each) {
            return each->property(orderProperty).toDouble() > place;
        });
        entry->setProperty(orderProperty, place);
        menu.insertAction(after == entries.end() ? nullptr : *after, entry);
    };
    auto* separator = new QAction(&menu);
    separator->setSeparator(true);
    insert(separator, order - order % 100 - 0.5);
    insert(action, order);
    menu.menuAction()->setVisible(true);
}

} // namespace

Menus::Menus(Shell& shell) : shell_(shell) {
    const std::map<Menu, QString> titles{{Menu::File, Tr::tr("&File")},     {Menu::Edit, Tr::tr("&Edit")},
                                         {Menu::View, Tr::tr("&View")},     {Menu::Recipe, Tr::tr("&Recipe")},
                                         {Menu::Review, Tr::tr("Revie&w")}, {Menu::Learn, Tr::tr("&Learn")},
                                         {Menu::Help, Tr::tr("&Help")}};
    for (const auto& [id, title] : titles) {
        QMenu* menu = menus_[id] = shell.menuBar()->addMenu(title);
        menu->setToolTipsVisible(true);
        menu->menuAction()->setVisible(false);
    }
}

QAction* Menus::add(Menu menu, int order, const QString& text, const QString& tip, const QKeySequence& shortcut,
                    std::function<void()> run) {
    auto* action = new QAction(text, &shell_);
    action->setObjectName(QString(text).remove('&').remove(u'…'));
    action->setToolTip(plainTip(tip));
    action->setShortcut(shortcut);
    QObject::connect(action, &QAction::triggered, &shell_,
                     [&shell = shell_, topic = topicOf(*action), run = std::move(run)] { shell.attempt(topic, run); });
    insertInOrder(this->menu(menu), action, order);
    shell_.addAction(action);
    return action;
}

QAction* Menus::add(ActionId id, Menu menu, int order, const QString& text, const QString& tip,
                    const QKeySequence& shortcut, std::function<void()> run) {
    return actions_[id] = add(menu, order, text, tip, shortcut, std::move(run));
}

QMenu* Menus::addSubmenu(Menu menu, int order, const QString& text) {
    auto* submenu = new QMenu(text, &shell_);
    submenu->setToolTipsVisible(true);
    insertInOrder(this->menu(menu), submenu->menuAction(), order);
    return submenu;
}

} // namespace chunkscope::ui
