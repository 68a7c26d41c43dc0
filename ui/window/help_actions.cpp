#include "ui/window/help_actions.h"

#include "core/text/version.h"
#include "ui/state/qt_text.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QMessageBox>

namespace chunkscope::ui {

namespace {

void showPage(QWidget& window, const QString& title, const QString& html) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, html, QMessageBox::Close, &window);
    box->setTextFormat(Qt::RichText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

/// Made from the actions themselves, so that it is always complete. In two columns, to fit a small screen.
QString keyTable(const QWidget& window) {
    QStringList cells;
    for (const QAction* action : window.actions())
        if (!action->shortcut().isEmpty())
            cells << QString("<td>%1</td><td><b>%2</b>&nbsp;&nbsp;&nbsp;</td>")
                         .arg(action->objectName().toHtmlEscaped(),
                              action->shortcut().toString(QKeySequence::NativeText).toHtmlEscaped());
    const qsizetype rows = (cells.size() + 1) / 2;
    QString html = "<table cellspacing='4' style='white-space:pre'>";
    for (qsizetype row = 0; row < rows; ++row)
        html += "<tr>" + cells[row] + cells.value(rows + row) + "</tr>";
    return html + "</table>";
}

constexpr const char* legend =
    "<p><b>A colour</b> is one chunk, and <b>a bar</b> in the text is its start.</p>"
    "<p><b>Stripes with an underline</b> are overlap: text that two chunks share.</p>"
    "<p><b>The gutter</b> has each chunk's number and its size against the limit. The grey part of the meter is "
    "context.</p>"
    "<p><b>Small grey italics</b> are context, which is embedded before the chunk and is not part of the text.</p>"
    "<p><b>A triangle</b> is a finding, filled where text is lost or a limit is broken. Hover over it for advice.</p>"
    "<p><b>Struck text</b> would be cut off by the embedding model.</p>";

} // namespace

void installHelpActions(Workbench& bench) {
    constexpr auto help = Workbench::Menu::Help;
    QWidget& window = bench.window();
    bench.addAction(help, 100, "What the &Marks Mean", "Explains the colours and marks in the text.", Qt::Key_F1,
                    [&window] { showPage(window, "What the Marks Mean", legend); });
    bench.addAction(help, 110, "&Keys", "Lists the keyboard shortcuts.", {},
                    [&window] { showPage(window, "Keys", keyTable(window)); });
    bench.addAction(help, 900, "&About Chunkscope", "Shows the version and the licence.", {}, [&window] {
        showPage(window, "About Chunkscope",
                 "<h3>Chunkscope " + qs(version()) +
                     "</h3><p>Shows how a document is cut into chunks for retrieval.</p><p>Its source is under the MIT "
                     "licence. This build includes MuPDF, and so falls under the GNU AGPL.</p>");
    });
}

} // namespace chunkscope::ui
