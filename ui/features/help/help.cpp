#include "ui/features/help/help.h"

#include "core/base/version.h"
#include "ui/features/help/manual.h"
#include "ui/session/base/qt_text.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

QLabel* makeRichPage(const QString& html, bool wraps = true) {
    QLabel* page = makeLabel(html);
    page->setObjectName("help-page");
    page->setTextFormat(Qt::RichText);
    page->setWordWrap(wraps);
    page->setMinimumWidth(wraps ? dp(460) : 0);
    return page;
}

void showPage(QWidget& window, const QString& title, QWidget* page) {
    auto* dialog = new QDialog(&window);
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(dialog);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->setContentsMargins(18, 14, 18, 12);
    column->addWidget(page);
    column->addWidget(makeButton(Tr::tr("Close"), Tr::tr("Closes this page."), [dialog] { dialog->accept(); }), 0,
                      Qt::AlignRight);
    dialog->open();
}

QString headingRow(QString title) {
    return "<tr><td colspan='2' style='padding-top:6px'><b>" + title.remove('&') + "</b></td></tr>";
}

QString keyRow(const QString& what, const QString& keys) {
    return QString("<tr><td>%1&nbsp;&nbsp;</td><td style='color:%2'>%3</td></tr>")
        .arg(what.toHtmlEscaped(), theme().accent.name(), keys.toHtmlEscaped());
}

/// The menus' part is made from their actions, so that it is always complete.
QList<QStringList> keyGroups(Shell& shell) {
    QList<QStringList> groups;
    for (const QAction* title : shell.part(Part::MenuBar).actions()) {
        QStringList rows{headingRow(title->text())};
        for (const QAction* action : title->menu()->actions())
            if (!action->shortcut().isEmpty())
                rows << keyRow(action->objectName(), action->shortcut().toString(QKeySequence::NativeText));
        if (title->menu() == &shell.menus().menu(Menu::View))
            rows << keyRow(Tr::tr("Switch the View"), Tr::tr("Ctrl+1 to %1").arg(shell.views().names().size()));
        groups << rows;
    }
    return groups << QStringList{headingRow(Tr::tr("Where the focus is")),
                                 keyRow(Tr::tr("Text: Select"), Tr::tr("Shift+Arrows")),
                                 keyRow(Tr::tr("Table: Sort, Reverse"), "S, R"),
                                 keyRow(Tr::tr("Table: Next Tab"), Tr::tr("Ctrl+Tab")),
                                 keyRow(Tr::tr("Chunk Sizes, Sweep"), Tr::tr("Arrows, Enter")),
                                 keyRow(Tr::tr("Pages: Select a Chunk"), Tr::tr("Enter")),
                                 keyRow(Tr::tr("Leave a Presentation"), Tr::tr("Esc"))};
}

/// In three columns, to fit a small screen.
QString keyTable(Shell& shell) {
    std::array<QStringList, 3> columns;
    for (const QStringList& group : keyGroups(shell))
        *std::ranges::min_element(columns, {}, &QStringList::size) << group;
    QString html = "<table><tr>";
    for (const QStringList& rows : columns)
        html += "<td style='padding-right:16px'><table cellspacing='1' style='white-space:pre'>" + rows.join("") +
                "</table></td>";
    return html + "</tr></table>";
}

void showManual(Shell& shell) {
    // It stays open beside the window, so that one can follow its steps.
    auto* manual = static_cast<Manual*>(shell.findChild<QDialog*>("manual"));
    if (manual == nullptr)
        manual = new Manual(shell);
    manual->show();
    manual->raise();
    manual->activateWindow();
}

} // namespace

void installHelp(Shell& shell) {
    constexpr auto help = Menu::Help;
    QWidget& window = shell;
    shell.menus().add(help, 100, Tr::tr("Ma&nual"), Tr::tr("Opens the manual, which is built in and needs no network."),
                      QKeySequence("Shift+F1"), [&shell] { showManual(shell); });
    shell.menus().add(help, 100, Tr::tr("What the &Marks Mean"), Tr::tr("Explains the colours and marks in the text."),
                      Qt::Key_F1, [&window] { showPage(window, Tr::tr("What the Marks Mean"), makeLegend()); });
    shell.menus().add(help, 110, Tr::tr("&Keys"), Tr::tr("Lists the keyboard shortcuts."), {},
                      [&shell] { showPage(shell, Tr::tr("Keys"), makeRichPage(keyTable(shell), false)); });
    shell.menus().add(
        help, 900, Tr::tr("&About Chunkscope"), Tr::tr("Shows the version and the licence."), {}, [&window] {
            showPage(
                window, Tr::tr("About Chunkscope"),
                makeRichPage(
                    Tr::tr("<h3>Chunkscope %1</h3><p>Shows how a document is cut into chunks for retrieval.</p><p>Its "
                           "source "
                           "is under the MIT licence. This build includes MuPDF, and so falls under the GNU AGPL.</p>")
                        .arg(qs(version()))));
        });
}

} // namespace chunkscope::ui
