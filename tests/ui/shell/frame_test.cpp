#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/sample.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/row_table.h"

#include <QAbstractButton>
#include <QBuffer>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QPdfWriter>
#include <QPushButton>
#include <QRegularExpression>
#include <QTableView>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

/// What is left of a 1024x768 screen beside a title bar and a task bar.
constexpr QSize smallScreen(1024, 700);

/// A folder whose first document has pages, a long name and several chunks, so that every view has something to show.
std::filesystem::path writeFolder(const Scratch& folder) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    {
        QPdfWriter pdf(&bytes);
        QPainter painter(&pdf);
        painter.drawText(painter.viewport(), Qt::TextWordWrap,
                         QString("The library lends saws for a week. ").repeated(60));
    }
    folder.write("docs/a handbook whose name is far too long for any toolbar to show all of it.pdf",
                 bytes.data().toStdString());
    folder.write("docs/handbook.md", sampleSource()->bytes);
    return folder.path() / "docs";
}

QStringList sectionsIn(Driver& user, Side side) {
    QStringList names;
    for (const Section* section : user.window.panels().side(side).sections())
        if (section->isVisible())
            names << section->objectName();
    return names;
}

bool isInSight(const QWidget& widget) {
    return widget.isVisible() && widget.visibleRegion().boundingRect() == widget.rect();
}

QString clippedButtons(const QWidget& window) {
    QStringList texts;
    for (const QPushButton* button : window.findChildren<QPushButton*>())
        if (button->isVisible() && button->visibleRegion().boundingRect().height() > 0 &&
            button->visibleRegion().boundingRect().width() <
                button->fontMetrics().size(Qt::TextShowMnemonic, button->text()).width())
            texts << button->text();
    return texts.join(", ");
}

} // namespace

/// What stands around each view, and how it fits small screens.
class FrameTest : public QObject {
    Q_OBJECT

private slots:
    void eachViewHasItsOwnSettings() {
        const Scratch folder;
        Driver user(sized(96));
        user.open(writeFolder(folder));
        QCOMPARE(user.currentView(), "documents");
        const std::map<QString, QStringList> settings{{"documents", {"Show documents", "Settings for"}},
                                                      {"cleaning", {"Cleaning"}},
                                                      {"chunks", {"Chunking", "Context budget", "Embedding"}},
                                                      {"pages", {"Chunking", "Scans"}},
                                                      {"tokens", {"Tokenizer", "Selection"}},
                                                      {"review", {}},
                                                      {"tune", {"Chunking", "Embedding", "Retrieval", "Sweep"}},
                                                      {"compare", {"Chunking", "Embedding"}}};
        for (const auto& [view, sections] : settings) {
            QVERIFY(user.showView(view));
            QCOMPARE(sectionsIn(user, Side::Left), sections);
            QCOMPARE(user.window.part(Part::Right).isVisible(), !sectionsIn(user, Side::Right).isEmpty());
        }
        QVERIFY(user.showView("compare") && !user.window.part(Part::Right).isVisible());
        QVERIFY(user.window.isOn(Part::Right));
        QCOMPARE(user.window.panels().section("Context window"), user.window.panels().section("Context budget"));
    }

    void noMainControlNeedsScrolling() {
        const Scratch folder;
        Driver user(sized(96));
        user.open(writeFolder(folder));
        for (const QString& view : user.window.views().names()) {
            QVERIFY(user.showView(view));
            user.settle();
            for (const Section* section : user.window.panels().side(Side::Left).sections())
                QTRY_VERIFY2_WITH_TIMEOUT(!section->isVisible() || isInSight(*section),
                                          qPrintable(view + ' ' + section->objectName()), 30'000);
        }
        user.showView("chunks");
        user.session.select(1);
        user.settle();
        for (const char* name : {"total-chunks", "why-start", "why-end"})
            QTRY_VERIFY2_WITH_TIMEOUT(isInSight(user.find<QWidget>(name)), name, 30'000);
        QCOMPARE(user.window.size(), QSize(1280, 720));
    }

    void neverOutgrowsASmallScreen() {
        const Scratch folder;
        Driver user(sized(96));
        user.open(writeFolder(folder));
        user.window.resize(smallScreen);
        user.window.say(QString("A long message. ").repeated(20));
        user.window.notify({.text = QString("A long notice. ").repeated(10),
                            .input = Notice::Input{.name = "Name"},
                            .actions = {{"Try Again", {}}, {"Undo", {}}}});
        for (const QString& view : user.window.views().names()) {
            QVERIFY(user.showView(view));
            user.settle();
            QCOMPARE(user.window.size(), smallScreen);
            const QWidget& shown = *user.window.views().currentWidget();
            QTRY_VERIFY2_WITH_TIMEOUT(shown.minimumSizeHint().width() <= shown.width(), qPrintable(view), 30'000);
            QTRY_COMPARE_WITH_TIMEOUT(clippedButtons(user.window), "", 30'000);
            for (const QString& other : user.window.views().names())
                QVERIFY(isInSight(user.find<QAbstractButton>("view-" + other)));
        }
    }

    void theStatusBarStatesTheRecipe() {
        const Scratch folder;
        Driver user;
        QCOMPARE(user.label("recipe-summary"),
                 "Structure · 512 tokens (cl100k_base) · 10% overlap · standard cleaning");
        user.open(writeFolder(folder));
        for (const auto& [option, value] : {std::pair("unit", "words"), std::pair("overlap", "0"),
                                            std::pair("parent-size", "1024"), std::pair("clean", "standard,pii")})
            user.session.setOption(option, value);
        user.window.say("Saved.");
        for (const QString& view : user.window.views().names()) {
            user.showView(view);
            QCOMPARE(user.label("recipe-summary"),
                     "2 documents · Structure · 512 words · no overlap · parents of 1,024 · "
                     "standard cleaning + Personal data");
        }
    }

    void theDocumentsNameLeadsToTheOthersInAnyView() {
        const Scratch folder;
        Driver user;
        user.open(writeFolder(folder));
        user.showView("cleaning");
        user.click("document");
        QVERIFY(user.find<QMenu>("project-documents").isVisible());
        user.trigger("handbook.md");
        QCOMPARE(q(user.session.source()->name), "handbook.md");
        QCOMPARE(user.currentView(), "cleaning");
    }

    void theBudgetsPartsAddUpToTheWindow() {
        Driver user(sized(96));
        user.openSample();
        const auto figure = [&](const char* name) { return user.label(name).remove(',').toInt(); };
        QVERIFY(figure("budget-retrieved") > 0);
        QCOMPARE(200 + figure("budget-retrieved") + figure("budget-free") + 1000, 8192);
        QCOMPARE(user.label("budget-over"), "");
        user.enter("window", "1300");
        QCOMPARE(200 + figure("budget-retrieved") + 1000 - figure("budget-over"), 1300);
        QCOMPARE(user.label("budget-free"), "");
    }

    void theChunkTableGivesItsWidthToTheText() {
        Driver user(sized(96));
        user.openSample();
        const QTableView& table = *user.find<RowTable>("Chunks").findChild<QTableView*>();
        const auto widthOf = [&](const QString& title) {
            for (int column = 0; column < table.model()->columnCount(); ++column)
                if (table.model()->headerData(column, Qt::Horizontal).toString().trimmed() == title)
                    return table.columnWidth(column);
            return -1;
        };
        for (const int width : {1024, 1280, 1920}) {
            user.window.resize(width, 720);
            user.settle();
            QTRY_VERIFY_WITH_TIMEOUT(widthOf("Text") > table.width() * 2 / 5, 30'000);
        }
        QVERIFY(widthOf("Section") > 0 && widthOf("Findings") > 0);
    }

    void oneOfAThingIsNeverPlural() {
        const Scratch folder;
        Driver user;
        user.open(folder.write("a.txt", "Saws"));
        user.session.setOption("unit", "words");
        user.session.setOption("top-k", "1");
        QString words;
        for (const QString& view : user.window.views().names()) {
            user.showView(view);
            user.settle();
            // A large figure has its caption in the label after it.
            for (const QLabel* label : user.window.findChildren<QLabel*>())
                if (label->isVisible())
                    words += label->text() + (label->objectName().startsWith("total-") ? " " : "\n");
            for (const QWidget* widget : user.window.findChildren<QWidget*>())
                words += widget->toolTip() + '\n';
        }
        QVERIFY(words.contains("1 chunk\n"));
        const QRegularExpression plural(R"((?<![\d.,#])1 (chunk|token|word|document|page|edit|question|finding)s\b.*)");
        QCOMPARE(plural.match(words).captured(), "");
    }
};

QTEST_MAIN(FrameTest)
#include "test.moc"
