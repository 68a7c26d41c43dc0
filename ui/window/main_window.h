#pragma once

#include "core/recipe/recipe.h"
#include "ui/window/workbench.h"

#include <QMainWindow>

#include <array>
#include <memory>

class QBoxLayout;
class QSplitter;
class QTabWidget;

namespace chunkscope::ui {

class Banner;
class ChunkTable;
class SidePanel;
class StatusBar;
class ViewStack;

/// Puts the parts together, and has no feature of its own. See Workbench for the methods.
class MainWindow final : public QMainWindow, public Workbench {
public:
    explicit MainWindow(Recipe recipe = {});
    ~MainWindow() override;

    State& state() override { return *state_; }
    QWidget& window() override { return *this; }
    QWidget& part(Part part) override;

    void addView(const QString& name, const QString& title, const QString& tip, QWidget* view, TextView* text) override;
    void setViewAvailable(const QString& name, bool available) override;
    bool showView(const QString& name) override;
    QString currentView() const override;
    QStringList viewNames() const override;
    TextView* textView(const QString& name) override;
    void addPane(QWidget* pane) override;

    void addTab(QWidget* tab, const QString& tip) override;
    void setTabAvailable(QWidget* tab, bool available) override;
    void showTab(QWidget* tab) override;
    void addChunkColumn(ChunkColumn column) override;

    Section& addSection(Side side, const QString& title, int order) override;
    Section* section(const QString& title) override;

    QMenu& menu(Menu menu) override { return *menus_[static_cast<std::size_t>(menu)]; }
    QAction* addAction(Menu menu, int order, const QString& text, const QString& tip, const QKeySequence& shortcut,
                       std::function<void()> run) override;
    QMenu* addSubmenu(Menu menu, int order, const QString& text) override;
    void addTool(Side side, QWidget* tool) override;

    void open(const std::filesystem::path& path) override { open(path, std::nullopt); }
    /// With the format, encoding and password that a command line gave for it.
    void open(const std::filesystem::path& path, const std::optional<ReadOptions>& read);
    void addOpener(std::function<bool(const std::filesystem::path&)> opener) override;
    void addVeto(std::function<bool()> allows) override;
    bool mayReplaceDocument() override;

    void notify(Notice notice) override;
    /// Empty if no notice is shown.
    QString noticeText() const;
    void dismiss(const QString& topic) override;
    bool attempt(const std::function<void()>& action) override;
    void say(const QString& text) override;
    void showProgressOf(Job& job, const QString& activity, std::function<void()> cancelled) override;

    bool busy() const override;
    void addBusyCheck(std::function<bool()> busy) override;

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildMenus();
    QWidget* buildToolbar();
    QWidget* buildMiddle();
    void chainFocus();

    std::unique_ptr<State> state_;
    std::array<QMenu*, 6> menus_{};
    QWidget* toolbar_ = nullptr;
    std::array<QBoxLayout*, 2> tools_{};
    std::array<SidePanel*, 2> sides_{};
    ViewStack* views_ = nullptr;
    Banner* banner_ = nullptr;
    QSplitter* middle_ = nullptr;
    QTabWidget* tabs_ = nullptr;
    ChunkTable* chunkTable_ = nullptr;
    StatusBar* status_ = nullptr;
    std::vector<std::function<bool(const std::filesystem::path&)>> openers_;
    std::vector<std::function<bool()>> vetoes_;
    std::vector<std::function<bool()>> busyChecks_;
};

} // namespace chunkscope::ui
