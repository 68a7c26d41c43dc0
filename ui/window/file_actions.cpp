#include "ui/window/file_actions.h"

#include "core/read/formats.h"
#include "ui/panels/controls.h"
#include "ui/state/bundled.h"
#include "ui/state/open_project.h"
#include "ui/state/preferences.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/theme.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/workbench.h"

#include <QFileInfo>
#include <QMenu>
#include <QToolButton>

namespace chunkscope::ui {

namespace {

using Menu = Workbench::Menu;

constexpr int recentFiles = 10;

QString documentFilter() {
    QStringList patterns;
    for (const Format& format : allFormats())
        for (const std::string_view ending : format.endings)
            patterns << '*' + qs(ending);
    return "All files (*);;Documents (" + patterns.join(' ') + ");;Projects (*.chunkscope)";
}

void listRecent(QMenu& menu, Workbench& bench) {
    menu.clear();
    const QStringList files = preference("recent").toStringList();
    for (const QString& file : files)
        menu.addAction(plainMenuText(QFileInfo(file).fileName()), &menu, [&bench, file] { bench.open(toPath(file)); })
            ->setToolTip(plainTip(file));
    if (files.isEmpty())
        menu.addAction("No recent files")->setEnabled(false);
    menu.addSeparator();
    menu.addAction("Clear This List", &menu, [] { setPreference("recent", QStringList()); })
        ->setEnabled(!files.isEmpty());
}

} // namespace

void rememberRecent(const std::filesystem::path& path) {
    const QFileInfo file(pathText(path));
    if (!file.isFile() && !file.isDir())
        return;
    QStringList files = preference("recent").toStringList();
    files.removeAll(file.absoluteFilePath());
    files.prepend(file.absoluteFilePath());
    setPreference("recent", files.mid(0, recentFiles));
}

std::shared_ptr<const Source> sampleSource() {
    return std::make_shared<Source>(Source{"handbook.md", bundledFile(":/samples/handbook.md"), {}});
}

void installFileActions(Workbench& bench) {
    State& state = bench.state();
    QAction* open =
        bench.addAction(Menu::File, 100, "&Open…", "Opens a document or a project.", QKeySequence::Open, [&bench] {
            chooseFileToOpen(bench.window(), "Open", documentFilter(),
                             [&bench](const auto& path) { bench.open(path); });
        });
    QMenu* recent = bench.addSubmenu(Menu::File, 120, "Open &Recent");
    recent->setObjectName("recent");
    QObject::connect(recent, &QMenu::aboutToShow, recent, [recent, &bench] { listRecent(*recent, bench); });
    bench.addAction(Menu::File, 130, "Open the &Sample", "Opens a short handbook to try things on.", {}, [&bench] {
        if (bench.mayReplaceDocument())
            bench.state().open({.source = sampleSource()});
    });
    QAction* reload =
        bench.addAction(Menu::File, 150, "Re&load", "Reads the file again.", Qt::Key_F5, [&state] { state.reload(); });
    reload->setEnabled(false);
    bench.addAction(Menu::File, 900, "&Quit", "Closes the window.", QKeySequence("Ctrl+Q"),
                    [&bench] { bench.window().close(); });

    bench.addTool(Workbench::Side::Left, makeToolButton(*open));

    QObject::connect(&state, &State::sourceChanged, reload, [&state, reload](bool revision) {
        reload->setEnabled(!state.source()->path.empty());
        if (const OpenProject& project = OpenProject::of(state);
            !revision && project.file().empty() && project.documents().size() == 1)
            rememberRecent(state.source()->path);
    });
}

void installDocumentButton(Workbench& bench) {
    auto* recent = bench.window().findChild<QMenu*>("recent");
    auto* name = new QToolButton;
    name->setObjectName("document");
    name->setAutoRaise(true);
    name->setText("No document");
    name->setFont(scaled(name->font(), 1, true));
    describeControl(*name, "Recent files", "The open document. Click for recent files.");
    QObject::connect(name, &QToolButton::clicked, name,
                     [name, recent] { recent->popup(name->mapToGlobal(name->rect().bottomLeft())); });
    bench.addTool(Workbench::Side::Left, name);

    QObject::connect(&bench.state(), &State::sourceChanged, name, [&bench, name] {
        const Source& source = *bench.state().source();
        name->setText(plainMenuText(name->fontMetrics().elidedText(qs(source.name), Qt::ElideMiddle, dp(230))) + " ▾");
    });
}

} // namespace chunkscope::ui
