#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"
#include "ui/features/help/help.h"
#include "ui/features/help/manual_page.h"
#include "ui/session/base/preferences.h"
#include "ui/widgets/theme.h"

#include <QAbstractButton>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>
#include <QTextBlock>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

QList<QTextCharFormat> formatsIn(const ManualPage& page) {
    QList<QTextCharFormat> formats;
    for (QTextBlock block = page.document()->begin(); block.isValid(); block = block.next())
        for (const QTextLayout::FormatRange& range : block.textFormats())
            formats << range.format;
    return formats;
}

bool hasColor(QWidget& widget, const QColor& color) {
    const QImage picture = widget.grab().toImage();
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (picture.pixel(x, y) == color.rgb())
                return true;
    return false;
}

} // namespace

class HelpTest : public QObject {
    Q_OBJECT

private slots:
    void theWelcomeOffersTheFirstStepsOnce() {
        const Scratch folder;
        for (const QString step : {"Open Your Document", "Take the Tour", "close-welcome"}) {
            setPreference("welcomed", false);
            Driver user;
            welcomeNewcomer(user.window);
            user.openSample();
            QVERIFY(user.label("welcome-text").contains("chunks"));
            user.click(step);
            if (step == "Open Your Document") {
                user.chooseFile(folder.write("a.txt", "Saws are lent."));
                QCOMPARE(q(user.session.source()->name), "a.txt");
            }
            QCOMPARE(user.label("lesson-title").isEmpty(), step != "Take the Tour");
            QCOMPARE(user.label("welcome-text"), "");
            Driver next;
            welcomeNewcomer(next.window);
            QVERIFY(next.window.findChild<QWidget*>("welcome") == nullptr);
        }
    }

    void theManualHasEveryPageAndAllItsLinksLeadSomewhere() {
        Driver user;
        user.trigger("Manual");
        auto& list = user.find<QListWidget>("manual-pages");
        const auto& page = user.find<ManualPage>();
        QCOMPARE(list.count(), 1 + QDir(q(sourceFile("docs").string())).entryList({"*.md"}).size());
        QStringList broken;
        QSet<QUrl> links;
        int pictures = 0;
        for (int row = 0; row < list.count(); ++row) {
            list.setCurrentRow(row);
            QVERIFY(page.toPlainText().startsWith(list.item(row)->text()));
            for (const QTextCharFormat& format : formatsIn(page)) {
                if (format.anchorHref().startsWith("qrc:"))
                    links << QUrl(format.anchorHref());
                if (!format.isImageFormat())
                    continue;
                ++pictures;
                const QTextImageFormat picture = format.toImageFormat();
                if (picture.width() <= 0 || picture.width() > page.viewport()->width())
                    broken << picture.name();
            }
        }
        ManualPage other;
        for (const QUrl& link : links)
            if (manualFile(link).isEmpty() || !other.showPage(link))
                broken << link.toString();
        QVERIFY(pictures > 0 && links.size() > 10);
        QCOMPARE(broken.join(' '), "");
    }

    void aLinkGoesToItsHeadingAndBackReturns() {
        Driver user;
        user.trigger("Manual");
        auto& page = user.find<ManualPage>();
        QVERIFY(page.toPlainText().startsWith("The window"));
        page.verticalScrollBar()->setValue(200);
        emit page.anchorClicked(QUrl("qrc:/manual/docs/architecture.md#adding-to-it"));
        QCOMPARE(user.find<QListWidget>("manual-pages").currentItem()->text(), "Architecture");
        QCOMPARE(page.textCursor().block().text(), "Adding to it");
        QVERIFY(page.verticalScrollBar()->value() > 0 && page.viewport()->rect().contains(page.cursorRect()));
        page.window()->findChild<QAbstractButton*>("Back")->click();
        QVERIFY(page.toPlainText().startsWith("The window"));
        QCOMPARE(page.verticalScrollBar()->value(), 200);
    }

    void aSearchListsItsPagesAndGoesToTheWords() {
        Driver user;
        user.trigger("Manual");
        user.enter("manual-search", "a chunk IS a span");
        const auto& list = user.find<QListWidget>("manual-pages");
        QCOMPARE(list.currentItem()->text(), "Architecture");
        QVERIFY(list.isRowHidden(1));
        QCOMPARE(user.find<ManualPage>().textCursor().selectedText(), "A chunk is a span");
        QVERIFY(list.isVisible());
    }

    void theLegendHasTheColoursOfTheText() {
        Driver user;
        user.trigger("What the Marks Mean");
        for (const char* appearance : {"Dark", "Light"}) {
            user.trigger(appearance);
            auto& overlap = user.find<QWidget>("legend-overlap");
            QVERIFY(hasColor(overlap, theme().chunk(0).fill) && hasColor(overlap, theme().chunk(1).selected));
            QVERIFY(hasColor(user.find<QWidget>("legend-chunk"), theme().chunk(1).strong));
            QVERIFY(hasColor(user.find<QWidget>("legend-cut-evidence"), theme().danger));
        }
    }
};

QTEST_MAIN(HelpTest)
#include "test.moc"
