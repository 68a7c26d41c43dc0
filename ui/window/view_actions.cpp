#include "ui/window/view_actions.h"

#include "ui/panels/section.h"
#include "ui/state/preferences.h"
#include "ui/state/state.h"
#include "ui/views/text_view.h"
#include "ui/views/theme.h"
#include "ui/window/workbench.h"

#include <QAbstractButton>
#include <QActionGroup>
#include <QMenu>

namespace chunkscope::ui {

namespace {

constexpr auto view = Workbench::Menu::View;
constexpr double zoomStep = 1.1;

void stepChunk(State& state, bool forward) {
    if (const auto chunk = state.selected())
        state.select(forward ? std::min(*chunk + 1, state.result().chunks().size() - 1)
                             : std::max<std::size_t>(*chunk, 1) - 1);
}

void stepFinding(Workbench& bench, bool forward) {
    State& state = bench.state();
    const std::vector<std::uint32_t>& marked = state.findings()->marked;
    if (marked.empty() || !state.selected())
        return bench.say("There are no findings.");
    if (forward) {
        const auto next = std::upper_bound(marked.begin(), marked.end(), *state.selected());
        state.select(next == marked.end() ? marked.front() : *next);
    } else {
        const auto here = std::lower_bound(marked.begin(), marked.end(), *state.selected());
        state.select(here == marked.begin() ? marked.back() : *(here - 1));
    }
}

void addSteps(Workbench& bench) {
    State& state = bench.state();
    bench.addAction(view, 100, "&Next Chunk", "Selects the next chunk.", QKeySequence("Alt+Down"),
                    [&state] { stepChunk(state, true); });
    bench.addAction(view, 110, "&Previous Chunk", "Selects the chunk before.", QKeySequence("Alt+Up"),
                    [&state] { stepChunk(state, false); });
    bench.addAction(view, 120, "Next &Finding", "Selects the next chunk that has a finding.", Qt::Key_F8,
                    [&bench] { stepFinding(bench, true); });
    bench.addAction(view, 130, "Previous Fin&ding", "Selects the last chunk before this one that has a finding.",
                    QKeySequence("Shift+F8"), [&bench] { stepFinding(bench, false); });
}

void addZoom(Workbench& bench) {
    const auto zoomBy = [&bench](double factor) {
        return [&bench, factor] {
            if (TextView* text = bench.textView(bench.currentView()))
                text->setZoom(factor == 0 ? 1 : text->zoom() * factor);
        };
    };
    bench.addAction(view, 200, "Zoom &In", "Makes the text larger.", {}, zoomBy(zoomStep))
        ->setShortcuts({QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")});
    bench.addAction(view, 210, "Zoom &Out", "Makes the text smaller.", QKeySequence("Ctrl+-"), zoomBy(1 / zoomStep));
    bench.addAction(view, 220, "Normal &Size", "Gives the text its usual size.", QKeySequence("Ctrl+0"), zoomBy(0));
}

void addPanels(Workbench& bench) {
    using Part = Workbench::Part;
    int order = 300;
    for (const auto& [part, text] :
         {std::pair(Part::Left, "Se&ttings"), std::pair(Part::Right, "&Results"), std::pair(Part::Tables, "Ta&bles")}) {
        QWidget& panel = bench.part(part);
        QAction* action = bench.addAction(view, order++, text, "Shows or hides this panel.", {},
                                          [&panel] { panel.setVisible(panel.isHidden()); });
        action->setCheckable(true);
        QObject::connect(&bench.menu(view), &QMenu::aboutToShow, action,
                         [action, &panel] { action->setChecked(!panel.isHidden()); });
    }
}

/// Goes round the settings, the view, the tables and the results, leaving out what is hidden.
void stepPanel(Workbench& bench, bool forward) {
    using Part = Workbench::Part;
    QList<QWidget*> parts{&bench.part(Part::Left), bench.window().findChild<QWidget*>("views"),
                          &bench.part(Part::Tables), &bench.part(Part::Right)};
    parts.removeIf([](const QWidget* part) { return part->isHidden(); });
    if (!forward)
        std::ranges::reverse(parts);
    const auto here = std::ranges::find_if(
        parts, [focus = bench.window().focusWidget()](const QWidget* part) { return part->isAncestorOf(focus); });
    QWidget* next = here == parts.end() ? parts.front() : parts[(here - parts.begin() + 1) % parts.size()];
    if (auto* panel = dynamic_cast<SidePanel*>(next)) {
        const std::vector<Section*> sections = panel->sections();
        next = (*std::ranges::find_if(sections, &QWidget::isVisible))->findChild<QAbstractButton*>();
        panel->ensureWidgetVisible(next);
    }
    next->setFocus(Qt::TabFocusReason);
}

void addPanelSteps(Workbench& bench) {
    bench.addAction(view, 310, "Next Pane&l", "Moves the keyboard's focus to the next panel.", Qt::Key_F6,
                    [&bench] { stepPanel(bench, true); });
    bench.addAction(view, 320, "Pre&vious Panel", "Moves the keyboard's focus to the panel before.",
                    QKeySequence("Shift+F6"), [&bench] { stepPanel(bench, false); });
}

void addAppearance(Workbench& bench) {
    QMenu* menu = bench.addSubmenu(view, 400, "&Appearance");
    auto* group = new QActionGroup(menu);
    for (const auto& [choice, text] : {std::pair(Appearance::System, "As the &System"),
                                       std::pair(Appearance::Light, "&Light"), std::pair(Appearance::Dark, "&Dark")}) {
        QAction* action = menu->addAction(text, menu, [chosen = choice] {
            setAppearance(chosen);
            setPreference("appearance", static_cast<int>(chosen));
        });
        action->setObjectName(action->text().remove('&'));
        action->setToolTip("Sets the window's colours.");
        action->setCheckable(true);
        action->setChecked(choice == appearance());
        group->addAction(action);
    }
}

} // namespace

void installViewActions(Workbench& bench) {
    addSteps(bench);
    addZoom(bench);
    addPanels(bench);
    addPanelSteps(bench);
    addAppearance(bench);
}

} // namespace chunkscope::ui
