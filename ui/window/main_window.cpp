#include "ui/window/main_window.h"

#include "ui/panels/banner.h"
#include "ui/panels/chunk_table.h"
#include "ui/panels/controls.h"
#include "ui/panels/section.h"
#include "ui/panels/status_bar.h"
#include "ui/state/preferences.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/theme.h"
#include "ui/window/features.h"
#include "ui/window/view_stack.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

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

QSplitter* makeSplitter(Qt::Orientation orientation) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    return splitter;
}

QString droppedFile(const QMimeData& data) {
    return data.hasUrls() && !data.urls().isEmpty() ? data.urls().front().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(Recipe recipe) : state_(std::make_unique<State>(std::move(recipe))) {
    setAppearance(static_cast<Appearance>(preference("appearance").toInt()));
    setWindowTitle("Chunkscope");
    setAcceptDrops(true);
    buildMenus();
    views_ = new ViewStack;
    status_ = new StatusBar(*this);
    sides_ = {new SidePanel("Settings", dp(272)), new SidePanel("Results", dp(300))};

    QSplitter* columns = makeSplitter(Qt::Horizontal);
    columns->addWidget(sides_[0]);
    columns->addWidget(buildMiddle());
    columns->addWidget(sides_[1]);
    columns->setStretchFactor(1, 1);
    setCentralWidget(new QWidget);
    auto* rows = new QVBoxLayout(centralWidget());
    rows->setContentsMargins({});
    rows->setSpacing(0);
    rows->addWidget(buildToolbar());
    rows->addWidget(columns, 1);
    rows->addWidget(status_);

    chunkTable_ = new ChunkTable(*state_);
    addTab(chunkTable_, "Every chunk. Click a column's title to sort by it; S sorts by the next, and R reverses.");
    installFeatures(*this);
    for (QMenu* menu : findChildren<QMenu*>())
        keepLetters(*menu);
    chainFocus();
    resize(1440, 900);
    restoreGeometry(preference("geometry").toByteArray());
}

MainWindow::~MainWindow() {
    // Features hold references to the state, so they go first, the last made before those that it builds on.
    state_->disconnect();
    while (!children().isEmpty() && children().back() != centralWidget())
        delete children().back();
    delete takeCentralWidget();
}

void MainWindow::buildMenus() {
    const std::array titles{"&File", "&Edit", "&View", "&Recipe", "&Learn", "&Help"};
    for (std::size_t i = 0; i < titles.size(); ++i) {
        menus_[i] = menuBar()->addMenu(titles[i]);
        menus_[i]->setToolTipsVisible(true);
        menus_[i]->menuAction()->setVisible(false);
    }
}

QWidget* MainWindow::buildToolbar() {
    toolbar_ = new QWidget;
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 5, 12, 5);
    tools_ = {new QHBoxLayout, new QHBoxLayout};
    for (QBoxLayout* tools : tools_)
        tools->addStretch();
    row->addLayout(tools_[0], 1);
    row->addWidget(views_->switcher());
    row->addLayout(tools_[1], 1);
    auto* column = new QVBoxLayout(toolbar_);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(makeRule());
    return toolbar_;
}

QWidget* MainWindow::buildMiddle() {
    banner_ = new Banner;
    tabs_ = new QTabWidget;
    tabs_->setDocumentMode(true);
    tabs_->setMinimumHeight(dp(150));
    tabs_->tabBar()->setDrawBase(false);
    describeControl(*tabs_->tabBar(), "Tables", "Chooses the table.");
    middle_ = makeSplitter(Qt::Vertical);
    middle_->addWidget(views_);
    middle_->addWidget(tabs_);
    middle_->setStretchFactor(0, 4);
    middle_->setStretchFactor(1, 1);
    middle_->setSizes({610, 190});
    auto* middle = new QWidget;
    auto* column = new QVBoxLayout(middle);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(banner_);
    column->addWidget(middle_, 1);
    return middle;
}

void MainWindow::chainFocus() {
    // Features make their widgets in any order; Tab should go as the eye does.
    QWidget* previous = nullptr;
    const auto chain = [&](const QWidget& parent) {
        for (QWidget* widget : parent.findChildren<QWidget*>()) {
            if ((widget->focusPolicy() & Qt::TabFocus) == 0 || widget->focusProxy() || widget->window() != this)
                continue;
            if (previous)
                setTabOrder(previous, widget);
            previous = widget;
        }
    };
    chain(*toolbar_);
    for (const Section* section : sides_[0]->sections())
        chain(*section);
    chain(*middle_->parentWidget());
    for (const Section* section : sides_[1]->sections())
        chain(*section);
    views_->setFocus();
}

QWidget& MainWindow::part(Part part) {
    const std::array<QWidget*, 6> parts{menuBar(), toolbar_, sides_[0], sides_[1], tabs_, status_};
    return *parts[static_cast<std::size_t>(part)];
}

void MainWindow::addView(const QString& name, const QString& title, const QString& tip, QWidget* view, TextView* text) {
    views_->add(name, title, tip, view, text);
}

void MainWindow::setViewAvailable(const QString& name, bool available) {
    views_->setAvailable(name, available);
}

bool MainWindow::showView(const QString& name) {
    return views_->showNamed(name);
}

QString MainWindow::currentView() const {
    return views_->currentName();
}

QStringList MainWindow::viewNames() const {
    return views_->names();
}

TextView* MainWindow::textView(const QString& name) {
    return views_->textOf(name);
}

void MainWindow::addPane(QWidget* pane) {
    auto& column = dynamic_cast<QBoxLayout&>(*middle_->parentWidget()->layout());
    if (pane->sizePolicy().verticalPolicy() == QSizePolicy::Fixed)
        column.insertWidget(column.indexOf(middle_), pane);
    else
        middle_->insertWidget(middle_->indexOf(views_), pane);
}

void MainWindow::addTab(QWidget* tab, const QString& tip) {
    tabs_->setTabToolTip(tabs_->addTab(tab, plainMenuText(tab->windowTitle())), plainTip(tip));
    connect(tab, &QWidget::windowTitleChanged, tabs_,
            [this, tab](const QString& title) { tabs_->setTabText(tabs_->indexOf(tab), plainMenuText(title)); });
}

void MainWindow::setTabAvailable(QWidget* tab, bool available) {
    tabs_->setTabVisible(tabs_->indexOf(tab), available);
}

void MainWindow::showTab(QWidget* tab) {
    tabs_->setCurrentWidget(tab);
}

void MainWindow::addChunkColumn(ChunkColumn column) {
    chunkTable_->addColumn(std::move(column));
}

Section& MainWindow::addSection(Side side, const QString& title, int order) {
    return sides_[static_cast<std::size_t>(side)]->addSection(title, order);
}

Section* MainWindow::section(const QString& title) {
    for (const SidePanel* side : sides_)
        for (Section* section : side->sections())
            if (section->objectName() == title)
                return section;
    return nullptr;
}

QAction* MainWindow::addAction(Menu menu, int order, const QString& text, const QString& tip,
                               const QKeySequence& shortcut, std::function<void()> run) {
    auto* action = new QAction(text, this);
    action->setObjectName(QString(text).remove('&').remove(u'…'));
    action->setToolTip(plainTip(tip));
    action->setShortcut(shortcut);
    connect(action, &QAction::triggered, this, [this, run = std::move(run)] { attempt(run); });
    insertInOrder(this->menu(menu), action, order);
    QMainWindow::addAction(action);
    return action;
}

QMenu* MainWindow::addSubmenu(Menu menu, int order, const QString& text) {
    auto* submenu = new QMenu(text, this);
    submenu->setToolTipsVisible(true);
    insertInOrder(this->menu(menu), submenu->menuAction(), order);
    return submenu;
}

void MainWindow::addTool(Side side, QWidget* tool) {
    QBoxLayout& tools = *tools_[static_cast<std::size_t>(side)];
    tools.insertWidget(tools.count() - (side == Side::Left ? 1 : 0), tool);
}

void MainWindow::open(const std::filesystem::path& path, const std::optional<ReadOptions>& read) {
    attempt([&] {
        const bool taken = std::any_of(openers_.rbegin(), openers_.rend(), [&](auto& opener) { return opener(path); });
        if (!taken && mayReplaceDocument())
            state_->open({.path = path, .read = read});
    });
}

void MainWindow::addOpener(std::function<bool(const std::filesystem::path&)> opener) {
    openers_.push_back(std::move(opener));
}

void MainWindow::addVeto(std::function<bool()> allows) {
    vetoes_.push_back(std::move(allows));
}

bool MainWindow::mayReplaceDocument() {
    return std::all_of(vetoes_.begin(), vetoes_.end(), [](const auto& allows) { return allows(); });
}

void MainWindow::notify(Notice notice) {
    banner_->present(std::move(notice));
}

QString MainWindow::noticeText() const {
    return banner_->text();
}

void MainWindow::dismiss(const QString& topic) {
    banner_->dismiss(topic);
}

bool MainWindow::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        notify(noticeOf(error));
        return false;
    }
}

void MainWindow::say(const QString& text) {
    status_->say(text);
}

void MainWindow::showProgressOf(Job& job, const QString& activity, std::function<void()> cancelled) {
    status_->watch(job, activity, std::move(cancelled));
}

bool MainWindow::busy() const {
    return state_->busy() || Job::anyBusy() ||
           std::any_of(busyChecks_.begin(), busyChecks_.end(), [](const auto& check) { return check(); });
}

void MainWindow::addBusyCheck(std::function<bool()> busy) {
    busyChecks_.push_back(std::move(busy));
}

bool MainWindow::event(QEvent* event) {
    if (event->type() == QEvent::ThemeChange)
        setAppearance(appearance());
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(mayReplaceDocument());
    if (event->isAccepted() && !isFullScreen())
        setPreference("geometry", saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Queued, since a veto may ask the user, and the program that is dragged from waits for this to return.
    const auto openIt = [this, path = toPath(droppedFile(*event->mimeData()))] { open(path); };
    QMetaObject::invokeMethod(this, openIt, Qt::QueuedConnection);
}

} // namespace chunkscope::ui
