#include "ui/features/documents/documents.h"

#include "core/read/formats.h"
#include "ui/session/base/preferences.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/sample.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/theme.h"

#include <QFileInfo>
#include <QMenu>
#include <QStyleOption>
#include <QStylePainter>
#include <QToolButton>

namespace chunkscope::ui {

namespace {

constexpr int recentFiles = 10;

QString documentFilter() {
    QStringList patterns;
    for (const Format& format : allFormats())
        for (const std::string_view ending : format.endings)
            patterns << '*' + qs(ending);
    return Tr::tr("All files (*);;Documents (%1);;Projects (*.chunkscope)").arg(patterns.join(' '));
}

void listRecent(QMenu& menu, Shell& shell) {
    menu.clear();
    const QStringList files = preference("recent").toStringList();
    for (const QString& file : files)
        menu.addAction(plainMenuText(QFileInfo(file).fileName()), &menu, [&shell, file] { shell.open(toPath(file)); })
            ->setToolTip(plainTip(file));
    if (files.isEmpty())
        menu.addAction(Tr::tr("No recent files"))->setEnabled(false);
    menu.addSeparator();
    menu.addAction(Tr::tr("Clear This List"), &menu, [] { setPreference("recent", QStringList()); })
        ->setEnabled(!files.isEmpty());
}

/// The project's documents around the open one, by name.
void listDocuments(QMenu& menu, Shell& shell) {
    constexpr std::ptrdiff_t mostListed = 20;
    OpenProject& project = shell.session().project();
    const std::vector<ProjectDocument>& all = project.documents();
    const std::ptrdiff_t open = std::ranges::find(all, project.wanted(), &ProjectDocument::id) - all.begin();
    const std::ptrdiff_t end = std::min(std::ssize(all), std::max(mostListed, open + mostListed / 2));
    for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(0, end - mostListed); i < end; ++i) {
        const std::string& id = all[i].id;
        QAction* entry = addMenuEntry(menu, plainMenuText(qs(id)), Tr::tr("Opens %1.").arg(qs(id)),
                                      [&project, id] { project.show(id); });
        entry->setFont(scaled(menu.font(), 1, i == open));
    }
    menu.addSeparator();
    addMenuEntry(menu, Tr::tr("All %Ln Document(s)", nullptr, all.size()), Tr::tr("Goes to the Documents view."),
                 [&shell] { shell.views().showView(documentsView); });
}

/// The open document's name, which gives way to the views' buttons on a narrow screen.
class DocumentButton : public QToolButton {
public:
    void setName(const QString& name) {
        name_ = name;
        setText(labelWithin(dp(230)));
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QStyleOptionToolButton option;
        initStyleOption(&option);
        if (width() < sizeHint().width())
            option.text = labelWithin(width() - dp(24));
        QStylePainter(this).drawComplexControl(QStyle::CC_ToolButton, option);
    }

private:
    QString labelWithin(int room) const {
        return plainMenuText(fontMetrics().elidedText(name_, Qt::ElideMiddle, room)) + " ▾";
    }

    QString name_;
};

void addDocumentButton(Shell& shell, QMenu* recent) {
    auto* name = new DocumentButton;
    name->setObjectName("document");
    name->setAutoRaise(true);
    name->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    name->setMinimumWidth(dp(70));
    name->setFont(scaled(name->font(), 1, true));
    name->setName(Tr::tr("No document"));
    describeControl(*name, Tr::tr("Open document"),
                    Tr::tr("The open document. Click for the project's others, and for recent files."));
    auto* others = new QMenu(&shell);
    others->setObjectName("project-documents");
    QObject::connect(name, &QToolButton::clicked, name, [&shell, name, recent, others] {
        const bool several = shell.session().project().documents().size() > 1;
        if (several) {
            others->clear();
            listDocuments(*others, shell);
            others->addMenu(recent);
        }
        (several ? others : recent)->popup(name->mapToGlobal(name->rect().bottomLeft()));
    });
    shell.addTool(Side::Left, 300, name);
    QObject::connect(&shell.session(), &Session::sourceChanged, name,
                     [&shell, name] { name->setName(qs(shell.session().source()->name)); });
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

void installFileActions(Shell& shell) {
    Session& session = shell.session();
    QAction* open = shell.menus().add(ActionId::Open, Menu::File, 100, Tr::tr("&Open…"),
                                      Tr::tr("Opens a document or a project."), QKeySequence::Open, [&shell] {
                                          chooseFileToOpen(shell, Tr::tr("Open"), documentFilter(),
                                                           [&shell](const auto& path) { shell.open(path); });
                                      });
    QMenu* recent = shell.menus().addSubmenu(Menu::File, 120, Tr::tr("Open &Recent"));
    recent->setObjectName("recent");
    QObject::connect(recent, &QMenu::aboutToShow, recent, [recent, &shell] { listRecent(*recent, shell); });
    shell.menus().add(Menu::File, 130, Tr::tr("Open the &Sample"), Tr::tr("Opens a short handbook to try things on."),
                      {}, [&shell] {
                          if (shell.mayReplaceDocument())
                              shell.session().open({.source = sampleSource()});
                      });
    QAction* reload = shell.menus().add(Menu::File, 150, Tr::tr("Re&load"), Tr::tr("Reads the file again."), Qt::Key_F5,
                                        [&session] { session.reload(); });
    reload->setEnabled(false);
    shell.menus().add(Menu::File, 900, Tr::tr("&Quit"), Tr::tr("Closes the window."), QKeySequence("Ctrl+Q"),
                      [&shell] { shell.close(); });

    shell.addTool(Side::Left, 100, makeToolButton(*open));
    addDocumentButton(shell, recent);

    QObject::connect(&session, &Session::sourceChanged, reload, [&session, reload](bool revision) {
        reload->setEnabled(!session.source()->path.empty());
        if (const OpenProject& project = session.project();
            !revision && project.file().empty() && project.documents().size() == 1)
            rememberRecent(session.source()->path);
    });
}

} // namespace chunkscope::ui
