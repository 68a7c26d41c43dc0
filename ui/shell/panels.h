#pragma once

#include "ui/shell/ids.h"
#include "ui/widgets/section.h"

#include <QTabWidget>

#include <map>
#include <vector>

namespace chunkscope::ui {

class ViewStack;

/// The two side panels and the tables below the views. Each section and table says in which views it shows, and
/// a panel or the tables' area is hidden in a view that has nothing for it.
///
/// The `name` of a section or table is what lesson files call it. It is not translated, and never changes.
class Panels {
public:
    explicit Panels(ViewStack& views);

    /// Sections stand in rising `order`. Its owner may still show and hide the section.
    Section& addSection(Side side, int order, const char* name, const QString& title, Views views);
    /// Null if there is none of this name.
    Section* section(const QString& name) const;
    /// If the current view lacks the section, goes to the first view that has it.
    void showViewOf(const Section& section);

    /// Takes ownership. Tabs stand in rising `order`. The tab's title is the widget's window title, and follows it.
    void addTable(QWidget* table, int order, const char* name, const QString& tip, Views views);
    /// A table that does not apply to what is open has no tab.
    void setTableAvailable(QWidget* table, bool available);
    /// Brings its tab to the front, and switches the tables on. If the current view lacks it, goes to the first view
    /// that has it.
    void showTable(QWidget* table);
    /// The table whose name begins so, in any case; null if there is none.
    QWidget* table(const QString& name) const;
    const QString& nameOf(QWidget* table) const { return tables_.at(table).name; }

    SidePanel& side(Side side) const { return side == Side::Left ? *left_ : *right_; }
    ViewBound<QTabWidget>& tables() const { return *tabs_; }

private:
    struct Table {
        QString name;
        int order = 0;
        Views views;
        bool available = true;
    };

    bool includesCurrent(const Views& views) const;
    void followView();

    ViewStack& views_;
    SidePanel* left_;
    SidePanel* right_;
    ViewBound<QTabWidget>* tabs_;
    std::vector<std::pair<Section*, Views>> sections_;
    std::map<QWidget*, Table> tables_;
};

} // namespace chunkscope::ui
