#include "ui/shell/shell.h"

#include "ui/session/base/preferences.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/status_bar.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/chunks/chunk_table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/theme.h"

#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/shell/view_stack.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QSplitter>

namespace chunkscope::ui {

namespace {

/// Also sets the theme, which must be there before any widget is made.
std::unique_ptr<Session> startSession(Recipe recipe) {
    setAppearance(static_cast<Appearance>(preference("appearance").toInt()));
    return std::make_unique<Session>(std::move(recipe));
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

Shell::Shell(Recipe recipe, const std::function<void(Shell&)>& install)
    : session_(startSession(std::move(recipe))), views_(new ViewStack), panels_(*views_), menus_(*this) {
    setWindowTitle("Chunkscope");
    setAcceptDrops(true);
    status_ = new StatusBar(*this);

    QSplitter* columns = makeSplitter(Qt::Horizontal);
    columns->addWidget(&panels_.side(Side::Left));
    columns->addWidget(buildMiddle());
    columns->addWidget(&panels_.side(Side::Right));
    columns->setStretchFactor(1, 1);
    setCentralWidget(new QWidget);
    auto* rows = new QVBoxLayout(centralWidget());
    rows->setContentsMargins({});
    rows->setSpacing(0);
    rows->addWidget(buildToolbar());
    rows->addWidget(columns, 1);
    rows->addWidget(status_);

    connect(session_.get(), &Session::sourceChanged, this, [this](bool revision) {
        if (!revision && banner_->notice().about == Notice::About::Document)
            banner_->clear();
    });
    connect(&session_->project(), &OpenProject::replaced, this, [this] {
        if (banner_->notice().about != Notice::About::Program)
            banner_->clear();
    });

    chunkTable_ = new ChunkTable(*session_);
    install(*this);
    for (QMenu* menu : findChildren<QMenu*>())
        keepLetters(*menu);
    chainFocus();
    resize(1440, 900);
    restoreGeometry(preference("geometry").toByteArray());
}

Shell::~Shell() {
    // Views do work when they are hidden, so that must happen while all that they use is still there.
    centralWidget()->hide();
    // Features hold references to the session, so they go first, the last made before those that it builds on.
    session_->disconnect();
    while (!children().isEmpty() && children().back() != centralWidget())
        delete children().back();
    delete takeCentralWidget();
}

QWidget* Shell::buildToolbar() {
    toolbar_ = new QWidget;
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 5, 12, 5);
    leftTools_ = new QHBoxLayout;
    rightTools_ = new QHBoxLayout;
    auto* left = new QHBoxLayout;
    left->addLayout(leftTools_);
    left->addStretch();
    auto* right = new QHBoxLayout;
    right->addStretch();
    right->addLayout(rightTools_);
    row->addLayout(left, 1);
    row->addWidget(views_->switcher());
    row->addLayout(right, 1);
    auto* column = new QVBoxLayout(toolbar_);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(makeRule());
    return toolbar_;
}

QWidget* Shell::buildMiddle() {
    banner_ = new Banner;

    middle_ = makeSplitter(Qt::Vertical);
    middle_->addWidget(views_);
    middle_->addWidget(&panels_.tables());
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

void Shell::chainFocus() {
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
    for (const Section* section : panels_.side(Side::Left).sections())
        chain(*section);
    chain(*middle_->parentWidget());
    for (const Section* section : panels_.side(Side::Right).sections())
        chain(*section);
    views_->setFocus();
}

QWidget& Shell::part(Part part) const {
    switch (part) {
    case Part::MenuBar:
        return *menuBar();
    case Part::Toolbar:
        return *toolbar_;
    case Part::Left:
        return panels_.side(Side::Left);
    case Part::Right:
        return panels_.side(Side::Right);
    case Part::Tables:
        return panels_.tables();
    case Part::StatusBar:
        break;
    }
    return *status_;
}

bool Shell::isOn(Part part) const {
    if (part == Part::Left || part == Part::Right)
        return panels_.side(part == Part::Left ? Side::Left : Side::Right).isWanted();
    return part == Part::Tables ? panels_.tables().isWanted() : !this->part(part).isHidden();
}

void Shell::addPane(QWidget* pane) {
    auto& column = dynamic_cast<QBoxLayout&>(*middle_->parentWidget()->layout());
    if (pane->sizePolicy().verticalPolicy() == QSizePolicy::Fixed)
        column.insertWidget(column.indexOf(middle_), pane);
    else
        middle_->insertWidget(middle_->indexOf(views_), pane);
}

void Shell::addTool(Side side, int order, QWidget* tool) {
    insertInOrder(side == Side::Left ? *leftTools_ : *rightTools_, tool, order);
}

void Shell::open(const std::filesystem::path& path) {
    open(path, std::nullopt);
}

void Shell::open(const std::filesystem::path& path, const std::optional<ReadOptions>& read) {
    emit aboutToAskVetoes();
    attempt("opening", [&] {
        const bool taken = std::any_of(openers_.rbegin(), openers_.rend(), [&](auto& opener) { return opener(path); });
        if (!taken && mayReplaceDocument())
            session_->open({.path = path, .read = read});
    });
}

void Shell::addOpener(std::function<bool(const std::filesystem::path&)> opener) {
    openers_.push_back(std::move(opener));
}

void Shell::addVeto(std::function<bool()> allows) {
    vetoes_.push_back(std::move(allows));
}

bool Shell::mayReplaceDocument() {
    emit aboutToAskVetoes();
    return std::all_of(vetoes_.begin(), vetoes_.end(), [](const auto& allows) { return allows(); });
}

void Shell::notify(Notice notice) {
    // Before anything is open, a notice cannot be about it.
    if (!session_->source() && session_->project().documents().empty())
        notice.about = Notice::About::Program;
    banner_->present(std::move(notice));
}

QString Shell::noticeText() const {
    return banner_->notice().text;
}

void Shell::dismiss(const QString& topic) {
    banner_->dismiss(topic);
}

bool Shell::attempt(const QString& topic, const std::function<void()>& action) {
    dismiss(topic);
    try {
        action();
        return true;
    } catch (const Error& error) {
        notify(noticeOf(error, topic));
        return false;
    }
}

void Shell::say(const QString& text) {
    status_->say(text);
}

void Shell::showProgressOf(Job& job, const QString& activity, std::function<void()> cancelled) {
    status_->watch(job, activity, std::move(cancelled));
}

void Shell::showFailuresOf(Job& job) {
    connect(&job, &Job::failed, this, [this, &job](const Error& error) { notify(noticeOf(error, topicOf(job))); });
    connect(&job, &Job::busyChanged, this, [this, &job] {
        if (job.busy())
            dismiss(topicOf(job));
    });
}

bool Shell::busy() const {
    return session_->busy() || session_->corpus().busy() || Job::anyBusy() ||
           std::any_of(busyChecks_.begin(), busyChecks_.end(), [](const auto& check) { return check(); });
}

void Shell::addBusyCheck(std::function<bool()> busy) {
    busyChecks_.push_back(std::move(busy));
}

bool Shell::event(QEvent* event) {
    if (event->type() == QEvent::ThemeChange)
        setAppearance(appearance());
    return QMainWindow::event(event);
}

void Shell::closeEvent(QCloseEvent* event) {
    event->setAccepted(mayReplaceDocument());
    if (event->isAccepted() && !isFullScreen())
        setPreference("geometry", saveGeometry());
}

void Shell::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void Shell::dropEvent(QDropEvent* event) {
    // Queued, since a veto may ask the user, and the program that is dragged from waits for this to return.
    const auto openIt = [this, path = toPath(droppedFile(*event->mimeData()))] { open(path); };
    QMetaObject::invokeMethod(this, openIt, Qt::QueuedConnection);
}

QString topicOf(const QObject& owner) {
    return QString::number(reinterpret_cast<quintptr>(&owner));
}

} // namespace chunkscope::ui
