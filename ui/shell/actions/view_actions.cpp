#include "ui/shell/actions/actions.h"

#include "ui/session/base/preferences.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QAbstractButton>
#include <QActionGroup>
#include <QMenu>

namespace chunkscope::ui {

namespace {

constexpr auto view = Menu::View;
constexpr double zoomStep = 1.1;

void stepChunk(Session& session, bool forward) {
    if (const auto chunk = session.selected())
        session.select(forward ? std::min(*chunk + 1, session.result().chunks().size() - 1)
                               : std::max<std::size_t>(*chunk, 1) - 1);
}

void stepFinding(Shell& shell, bool forward) {
    Session& session = shell.session();
    const std::vector<std::uint32_t>& marked = session.findings()->marked;
    if (marked.empty() || !session.selected())
        return shell.say(Tr::tr("There are no findings."));
    if (forward) {
        const auto next = std::upper_bound(marked.begin(), marked.end(), *session.selected());
        session.select(next == marked.end() ? marked.front() : *next);
    } else {
        const auto here = std::lower_bound(marked.begin(), marked.end(), *session.selected());
        session.select(here == marked.begin() ? marked.back() : *(here - 1));
    }
}

void addSteps(Shell& shell) {
    Session& session = shell.session();
    shell.menus().add(view, 100, Tr::tr("&Next Chunk"), Tr::tr("Selects the next chunk."), QKeySequence("Alt+Down"),
                      [&session] { stepChunk(session, true); });
    shell.menus().add(view, 110, Tr::tr("&Previous Chunk"), Tr::tr("Selects the chunk before."), QKeySequence("Alt+Up"),
                      [&session] { stepChunk(session, false); });
    shell.menus().add(view, 120, Tr::tr("Next &Finding"), Tr::tr("Selects the next chunk that has a finding."),
                      Qt::Key_F8, [&shell] { stepFinding(shell, true); });
    shell.menus().add(view, 130, Tr::tr("Previous Fin&ding"),
                      Tr::tr("Selects the last chunk before this one that has a finding."), QKeySequence("Shift+F8"),
                      [&shell] { stepFinding(shell, false); });
}

void addZoom(Shell& shell) {
    using Zoom = View::Zoom;
    const auto zoomBy = [&shell](Zoom step) {
        return [&shell, step] {
            const View& shown = shell.views().current();
            if (shown.zoom)
                shown.zoom(step);
            else if (shown.text)
                shown.text->setZoom(
                    step == Zoom::Normal ? 1 : shown.text->zoom() * (step == Zoom::In ? zoomStep : 1 / zoomStep));
        };
    };
    shell.menus()
        .add(view, 200, Tr::tr("Zoom &In"), Tr::tr("Makes the text larger."), {}, zoomBy(Zoom::In))
        ->setShortcuts({QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")});
    shell.menus().add(view, 210, Tr::tr("Zoom &Out"), Tr::tr("Makes the text smaller."), QKeySequence("Ctrl+-"),
                      zoomBy(Zoom::Out));
    shell.menus().add(view, 220, Tr::tr("Normal &Size"), Tr::tr("Gives the text its usual size."),
                      QKeySequence("Ctrl+0"), zoomBy(Zoom::Normal));
}

void addPanels(Shell& shell) {
    int order = 300;
    for (const auto& [part, text] :
         {std::pair(Part::Left, Tr::tr("Se&ttings")), std::pair(Part::Right, Tr::tr("&Results")),
          std::pair(Part::Tables, Tr::tr("Ta&bles"))}) {

        QAction* action = shell.menus().add(view, order++, text, Tr::tr("Shows or hides this panel."), {},
                                            [&shell, part = part] { shell.part(part).setVisible(!shell.isOn(part)); });
        action->setCheckable(true);
        QObject::connect(&shell.menus().menu(view), &QMenu::aboutToShow, action,
                         [action, &shell, part = part] { action->setChecked(shell.isOn(part)); });
    }
}

/// Goes round the settings, the view, the tables and the results, leaving out what is hidden.
void stepPanel(Shell& shell, bool forward) {
    QList<QWidget*> parts{&shell.part(Part::Left), &shell.views(), &shell.part(Part::Tables), &shell.part(Part::Right)};
    parts.removeIf([](const QWidget* part) { return part->isHidden(); });
    if (!forward)
        std::ranges::reverse(parts);
    const auto here = std::ranges::find_if(
        parts, [focus = shell.focusWidget()](const QWidget* part) { return part->isAncestorOf(focus); });
    QWidget* next = here == parts.end() ? parts.front() : parts[(here - parts.begin() + 1) % parts.size()];
    if (auto* panel = dynamic_cast<SidePanel*>(next)) {
        const std::vector<Section*> sections = panel->sections();
        if (const auto first = std::ranges::find_if(sections, &QWidget::isVisible); first != sections.end()) {
            (*first)->focusTitle();
            panel->ensureVisible(0, 0);
            return;
        }
    }
    next->setFocus(Qt::TabFocusReason);
}

void addPanelSteps(Shell& shell) {
    shell.menus().add(view, 310, Tr::tr("Next Pane&l"), Tr::tr("Moves the keyboard's focus to the next panel."),
                      Qt::Key_F6, [&shell] { stepPanel(shell, true); });
    shell.menus().add(view, 320, Tr::tr("Pre&vious Panel"), Tr::tr("Moves the keyboard's focus to the panel before."),
                      QKeySequence("Shift+F6"), [&shell] { stepPanel(shell, false); });
}

void addAppearance(Shell& shell) {
    QMenu* menu = shell.menus().addSubmenu(view, 400, Tr::tr("&Appearance"));
    auto* group = new QActionGroup(menu);
    for (const auto& [choice, text] :
         {std::pair(Appearance::System, Tr::tr("As the &System")), std::pair(Appearance::Light, Tr::tr("&Light")),
          std::pair(Appearance::Dark, Tr::tr("&Dark"))}) {
        QAction* action = addMenuEntry(*menu, text, Tr::tr("Sets the window's colours."), [chosen = choice] {
            setAppearance(chosen);
            setPreference("appearance", static_cast<int>(chosen));
        });

        action->setCheckable(true);
        action->setChecked(choice == appearance());
        group->addAction(action);
    }
}

} // namespace

void installViewActions(Shell& shell) {
    addSteps(shell);
    addZoom(shell);
    addPanels(shell);
    addPanelSteps(shell);
    addAppearance(shell);
}

} // namespace chunkscope::ui
