#pragma once

#include "core/base/error.h"

#include <QKeySequence>
#include <QString>
#include <QStringList>

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

class QAction;
class QMenu;
class QWidget;

namespace chunkscope::ui {

class Job;
class Section;
class State;
class TextView;
struct ChunkColumn;
struct Notice;

/// The window, as a feature sees it. A feature is a function `void installNAME(Workbench&)`, listed in features.cpp.
/// The window owns every widget that it is given; parent a feature's other objects to `window()`. All of them are
/// destroyed before the state.
class Workbench {
public:
    enum class Side { Left, Right };
    enum class Menu { File, Edit, View, Recipe, Learn, Help };
    enum class Part { MenuBar, Toolbar, Left, Right, Tables, StatusBar };

    virtual State& state() = 0;
    virtual QWidget& window() = 0;
    /// For hiding parts, as in a presentation.
    virtual QWidget& part(Part part) = 0;

    /// A view in the middle. `name` is what --view takes. `text`, if given, is what Find, Copy and zoom act on while
    /// the view is shown. A view that is costly should do its work only while `isVisible()`.
    virtual void addView(const QString& name, const QString& title, const QString& tip, QWidget* view,
                         TextView* text = nullptr) = 0;
    /// A view that does not apply to the open document has no tab.
    virtual void setViewAvailable(const QString& name, bool available) = 0;
    /// False if there is no such view, or if it is not available.
    virtual bool showView(const QString& name) = 0;
    virtual QString currentView() const = 0;
    virtual QStringList viewNames() const = 0;
    /// The text view of the named view, for adding layers to it; null if it has none.
    virtual TextView* textView(const QString& name) = 0;
    /// A pane above the views, which shows and hides itself.
    virtual void addPane(QWidget* pane) = 0;

    /// A tab below the views. Its title is the widget's window title, and follows it.
    virtual void addTab(QWidget* tab, const QString& tip) = 0;
    virtual void setTabAvailable(QWidget* tab, bool available) = 0;
    virtual void showTab(QWidget* tab) = 0;
    virtual void addChunkColumn(ChunkColumn column) = 0;

    /// Sections stand in rising `order`. The built-in ones have 100, 200 and so on.
    virtual Section& addSection(Side side, const QString& title, int order) = 0;
    /// By its object name, which is its first title; null if there is none.
    virtual Section* section(const QString& title) = 0;

    /// A menu shows once it has an entry.
    virtual QMenu& menu(Menu menu) = 0;
    /// Entries stand in rising `order`, with a separator between hundreds. The shortcut also works while the menu bar
    /// is hidden. The action's object name is its text without "&" and "…".
    virtual QAction* addAction(Menu menu, int order, const QString& text, const QString& tip,
                               const QKeySequence& shortcut, std::function<void()> run) = 0;
    virtual QMenu* addSubmenu(Menu menu, int order, const QString& text) = 0;
    /// A widget for the toolbar, at its left or right end.
    virtual void addTool(Side side, QWidget* tool) = 0;

    /// Opens a path as the user would: by the last opener that takes it, or else as a document.
    virtual void open(const std::filesystem::path& path) = 0;
    /// `opener` says whether it took the path. If it replaces the document, it asks `mayReplaceDocument` first.
    virtual void addOpener(std::function<bool(const std::filesystem::path&)> opener) = 0;
    /// `allows` is asked before the window closes and before the user opens something else, and may ask the user.
    virtual void addVeto(std::function<bool()> allows) = 0;
    virtual bool mayReplaceDocument() = 0;

    /// Shows a notice above the views, in place of the one before.
    virtual void notify(Notice notice) = 0;
    /// Takes the notice away if it has this topic.
    virtual void dismiss(const QString& topic) = 0;
    /// Runs the action, and shows an Error that it throws as a notice. True if there was none.
    virtual bool attempt(const std::function<void()>& action) = 0;
    /// A few words in the status bar, for some seconds.
    virtual void say(const QString& text) = 0;
    /// When the job takes a while, the status bar shows its progress and Cancel, which also calls `cancelled`.
    /// `activity` stands in until the job reports its own.
    virtual void showProgressOf(Job& job, const QString& activity, std::function<void()> cancelled = {}) = 0;

    /// Whether the picture may still change by itself; the screenshot and tests wait for this. Every Job counts, so
    /// add a check only for other things, such as a timer.
    virtual bool busy() const = 0;
    virtual void addBusyCheck(std::function<bool()> busy) = 0;

protected:
    ~Workbench() = default;
};

} // namespace chunkscope::ui
