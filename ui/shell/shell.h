#pragma once

// The shell is the window's frame: the views with their switcher, two side panels, tables, menus, notices and the
// status bar. It has no feature of its own. A feature is a function `void installNAME(Shell&)`, listed in
// ui/features.cpp, that adds its parts through `views()`, `panels()` and `menus()`. actions/ has the commands that
// serve every view.

#include "ui/shell/menus.h"
#include "ui/shell/panels.h"
#include "ui/shell/view_stack.h"

#include <QMainWindow>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

class QBoxLayout;
class QSplitter;

namespace chunkscope {
struct ReadOptions;
struct Recipe;
} // namespace chunkscope

namespace chunkscope::ui {

class Banner;
class ChunkTable;
class Job;
class Session;
class StatusBar;
struct Notice;

/// The main window. It owns every widget that it is given; make it the parent of a feature's other objects. All of
/// them are destroyed before the session.
class Shell final : public QMainWindow {
    Q_OBJECT

public:
    /// `install` adds the features.
    Shell(Recipe recipe, const std::function<void(Shell&)>& install);
    ~Shell() override;

    Session& session() const { return *session_; }
    ViewStack& views() const { return *views_; }
    Panels& panels() { return panels_; }
    Menus& menus() { return menus_; }
    /// For adding columns.
    ChunkTable& chunkTable() const { return *chunkTable_; }

    /// A pane above the views, which shows and hides itself.
    void addPane(QWidget* pane);
    /// A widget for one end of the toolbar, where they stand in rising `order`.
    void addTool(Side side, int order, QWidget* tool);
    /// For hiding parts, as in a presentation.
    QWidget& part(Part part) const;
    /// Whether the part is switched on. A panel may be on and yet hidden, in a view that has nothing for it.
    bool isOn(Part part) const;

    /// Opens a path as the user would: by the last opener that takes it, or else as a document.
    void open(const std::filesystem::path& path);
    /// With the format, encoding and password that a command line gave for it.
    void open(const std::filesystem::path& path, const std::optional<ReadOptions>& read);
    /// `opener` says whether it took the path. If it replaces the document, it asks `mayReplaceDocument` first.
    void addOpener(std::function<bool(const std::filesystem::path&)> opener);
    /// `allows` is asked before the window closes and before the user opens something else, and may ask the user.
    void addVeto(std::function<bool()> allows);
    bool mayReplaceDocument();

    /// Shows a notice above the views, in place of the one before.
    void notify(Notice notice);
    /// Takes the notice away if it has this topic.
    void dismiss(const QString& topic);
    /// Empty if no notice is shown.
    QString noticeText() const;
    /// Runs the action, and shows an Error that it throws as a notice, until the next attempt with this topic. True
    /// if there was none.
    bool attempt(const QString& topic, const std::function<void()>& action);
    /// A few words in the status bar, for some seconds.
    void say(const QString& text);

    /// When the job takes a while, the status bar shows its progress and Cancel, which also calls `cancelled`.
    /// `activity` stands in until the job reports its own.
    void showProgressOf(Job& job, const QString& activity, std::function<void()> cancelled = {});
    /// Shows the job's failures as notices. A notice with `topicOf(job)` ends when the job is started again.
    void showFailuresOf(Job& job);

    /// Whether the picture may still change by itself; the screenshot and tests wait for this. Every Job counts, so
    /// add a check only for other things, such as a timer.
    bool busy() const;
    void addBusyCheck(std::function<bool()> busy);

signals:
    /// The user is about to open something or to close the window, and the openers and vetoes are asked next.
    void aboutToAskVetoes();

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* buildToolbar();
    QWidget* buildMiddle();
    void chainFocus();

    std::unique_ptr<Session> session_;
    ViewStack* views_;
    Panels panels_;
    Menus menus_;
    QWidget* toolbar_ = nullptr;
    QBoxLayout* leftTools_ = nullptr;
    QBoxLayout* rightTools_ = nullptr;
    Banner* banner_ = nullptr;
    QSplitter* middle_ = nullptr;
    ChunkTable* chunkTable_ = nullptr;
    StatusBar* status_ = nullptr;

    std::vector<std::function<bool(const std::filesystem::path&)>> openers_;
    std::vector<std::function<bool()>> vetoes_;
    std::vector<std::function<bool()>> busyChecks_;
};

/// A topic for notices that belongs to this object alone.
QString topicOf(const QObject& owner);

} // namespace chunkscope::ui
