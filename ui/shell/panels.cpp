#include "ui/shell/panels.h"

#include "ui/session/base/qt_text.h"
#include "ui/shell/view_stack.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QTabBar>

#include <algorithm>

namespace chunkscope::ui {

Panels::Panels(ViewStack& views)
    : views_(views), left_(new SidePanel(Tr::tr("Settings"), dp(272))),
      right_(new SidePanel(Tr::tr("Results"), dp(300))), tabs_(new ViewBound<QTabWidget>) {
    tabs_->setDocumentMode(true);
    tabs_->setMinimumHeight(dp(150));
    tabs_->tabBar()->setDrawBase(false);
    describeControl(*tabs_->tabBar(), Tr::tr("Tables"), Tr::tr("Chooses the table."));
    QObject::connect(&views, &ViewStack::viewChanged, tabs_, [this] { followView(); });
}

Section& Panels::addSection(Side side, int order, const char* name, const QString& title, Views views) {
    auto* section = new Section(name, title);
    this->side(side).addSection(section, order);
    section->setInView(includesCurrent(views));
    sections_.emplace_back(section, std::move(views));
    return *section;
}

Section* Panels::section(const QString& name) const {
    // Lesson files also call the budget's bar "Context window", and look for the tokenizer under "Embedding".
    QString wanted = name == "Context window" ? "Context budget" : name;
    if (name == "Embedding" && includesCurrent({tokensView}))
        wanted = "Tokenizer";
    for (const auto& [section, views] : sections_)
        if (section->objectName() == wanted)
            return section;
    return nullptr;
}

void Panels::showViewOf(const Section& section) {
    for (const auto& [each, views] : sections_)
        if (each == &section && !includesCurrent(views))
            views_.showView(views.front());
}

void Panels::addTable(QWidget* table, int order, const char* name, const QString& tip, Views views) {
    const auto place = std::ranges::count_if(tables_, [order](const auto& each) { return each.second.order <= order; });
    tables_[table] = {name, order, std::move(views)};
    tabs_->setTabToolTip(tabs_->insertTab(static_cast<int>(place), table, plainMenuText(table->windowTitle())),
                         plainTip(tip));
    QObject::connect(table, &QWidget::windowTitleChanged, tabs_, [tabs = tabs_, table](const QString& title) {
        tabs->setTabText(tabs->indexOf(table), plainMenuText(title));
    });
    followView();
}

void Panels::setTableAvailable(QWidget* table, bool available) {
    if (std::exchange(tables_.at(table).available, available) != available)
        followView();
}

void Panels::showTable(QWidget* table) {
    if (const Views& views = tables_.at(table).views; !includesCurrent(views))
        views_.showView(views.front());
    tabs_->setCurrentWidget(table);
    tabs_->show();
}

QWidget* Panels::table(const QString& name) const {
    for (int tab = 0; tab < tabs_->count(); ++tab)
        if (tables_.at(tabs_->widget(tab)).name.startsWith(name, Qt::CaseInsensitive))
            return tabs_->widget(tab);
    return nullptr;
}

bool Panels::includesCurrent(const Views& views) const {
    return views_.count() > 0 && std::ranges::count(views, views_.current().id) > 0;
}

void Panels::followView() {
    for (const auto& [section, views] : sections_)
        section->setInView(includesCurrent(views));

    // Tabs come before others go, since QTabBar loses its current tab while it shows none.
    std::vector<int> absent;
    for (int tab = 0; tab < tabs_->count(); ++tab) {
        const Table& table = tables_.at(tabs_->widget(tab));
        if (!table.available || !includesCurrent(table.views))
            absent.push_back(tab);
        else if (!tabs_->isTabVisible(tab))
            tabs_->setTabVisible(tab, true);
    }
    tabs_->setInView(std::ssize(absent) < tabs_->count());
    if (tabs_->isInView())
        for (const int tab : absent)
            if (tabs_->isTabVisible(tab))
                tabs_->setTabVisible(tab, false);
}

} // namespace chunkscope::ui
