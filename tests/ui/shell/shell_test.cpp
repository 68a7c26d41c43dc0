#include "core/platform/files.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/chunks/chunk_table.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/text/text_view.h"

#include <QAbstractButton>
#include <QLabel>
#include <QPointer>
#include <QRegularExpression>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

/// Whatever the window says that names a command-line option.
QStringList flagsIn(Driver& user) {
    QStringList texts;
    for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
        texts << widget->toolTip();
        if (const auto* label = qobject_cast<const QLabel*>(widget))
            texts << label->text();
    }
    for (const QAction* action : user.window.findChildren<QAction*>())
        texts << action->toolTip();
    const auto& documents = user.find<RowTable>("Documents");
    for (std::size_t row = 0; row < documents.rowCount(); ++row)
        texts << documents.cell(row, 5).text;
    return texts.filter(QRegularExpression("--[a-z]"));
}

} // namespace

/// What the shell gives features: views with their own panels, notices, and words.
class ShellTest : public QObject {
    Q_OBJECT

private slots:

    void aViewShowsOnlyItsOwnSectionsAndTables() {
        constexpr ViewId own{"own"};
        constexpr ViewId bare{"bare"};
        Shell shell({}, [](Shell&) {});
        auto* table = new RowTable("Own");
        shell.views().add({.id = bare, .title = "Bare", .order = 200, .digit = 1, .widget = new QWidget});
        shell.views().add({.id = own, .title = "Own", .order = 100, .digit = 2, .widget = new QWidget});
        shell.panels().addTable(table, 100, "Own", {}, {own});
        shell.panels().addTable(&shell.chunkTable(), 200, "Chunks", {}, {own});
        Section& section = shell.panels().addSection(Side::Left, 100, "Own", "Own", {own});
        const Section& shared = shell.panels().addSection(Side::Left, 200, "Shared", "Shared", {bare, own});
        shell.show();
        QVERIFY(shared.isVisible() && !section.isVisible() && !shell.part(Part::Tables).isVisible());
        QVERIFY(shell.findChild<QWidget*>("view-own")->x() < shell.findChild<QWidget*>("view-bare")->x());

        shell.panels().showTable(table);
        QVERIFY(shell.views().current().id == own);
        QVERIFY(shared.isVisible() && section.isVisible() && table->isVisible());

        // What its owner or the user has hidden stays hidden when its view comes back.
        section.hide();
        shell.part(Part::Tables).hide();
        shell.views().showView(bare);
        shell.views().showView(own);
        QVERIFY(!section.isVisible() && !table->isVisible() && !shell.isOn(Part::Tables));
    }

    void aViewIsHiddenBeforeItsFeatureIsDestroyed() {
        struct Watcher : QWidget {
            std::function<void()> hidden;
            void hideEvent(QHideEvent*) override { hidden(); }
        };
        QList<bool> featureWasAlive;
        {
            Shell shell({}, [](Shell&) {});
            auto* view = new Watcher;
            view->hidden = [&, feature = QPointer<QObject>(new QObject(&shell))] {
                featureWasAlive << !feature.isNull();
            };
            shell.views().add({.id = chunksView, .digit = 1, .widget = view});
            shell.panels().addTable(&shell.chunkTable(), 100, "Chunks", {}, {chunksView});
            shell.show();
        }
        QVERIFY(featureWasAlive.contains(true) && !featureWasAlive.contains(false));
    }

    void countsTakeTheirPlural() {
        QCOMPARE(chunksText(1), "1 chunk");
        QCOMPARE(chunksText(1200), "1,200 chunks");
        QCOMPARE(tokensText(0, true), "0 estimated tokens");
        QCOMPARE(tokensText(5'000'000'001), "5,000,000,001 tokens");
    }

    void aNoticeEndsWithItsCause() {
        const Scratch folder;
        Driver user;
        user.open(folder.write("a.txt", "Saws are lent for a week."));

        for (const auto& [action, name] : {std::pair("Save Project As", "a.chunkscope"),
                                           std::pair("Save Recipe", "recipe.json"), std::pair("Export", "a.jsonl")}) {
            const auto file = folder.path() / name;
            user.trigger(action);
            user.chooseFile(folder.path() / "a.txt" / name);
            QVERIFY2(user.window.noticeText().contains(name), action);
            user.trigger(action);
            user.chooseFile(file);
            QVERIFY(std::filesystem::exists(file));
            QCOMPARE(user.window.noticeText(), "");
        }
    }

    void aNoticeEndsWithItsDocument() {
        const Scratch folder;
        folder.write("docs/a.txt", "Saws are lent for a week.");
        folder.write("docs/b.txt", "Drills are lent for a day.");
        Driver user;
        user.open(folder.path() / "docs");
        const auto outlasts = [&](Notice::About about, const std::filesystem::path& next) {
            user.window.notify({.text = "Look", .about = about});
            user.open(next);
            return user.window.noticeText() == "Look";
        };
        QVERIFY(!outlasts(Notice::About::Document, folder.path() / "docs/b.txt"));
        QVERIFY(outlasts(Notice::About::Project, folder.path() / "docs/a.txt"));
        QVERIFY(!outlasts(Notice::About::Project, folder.write("c.txt", "Ladders need a van.")));
        QVERIFY(outlasts(Notice::About::Program, folder.path() / "docs"));
    }

    void noMessageNamesAFlag() {
        const Scratch folder;
        folder.write("docs/a.txt", "Saws are lent for a week.");
        folder.write("docs/latin.txt", "caf\xE9");
        folder.write("docs/blank.txt", " ");
        folder.write("docs/noise.bin", std::string("\0\1\2\3", 4));
        Driver user;
        user.open(folder.path() / "docs");
        QCOMPARE(flagsIn(user), QStringList());
        for (const char* name : {"latin.txt", "blank.txt", "noise.bin"}) {
            user.open(folder.path() / "docs" / name);
            QCOMPARE(flagsIn(user), QStringList());
        }
        QVERIFY(!user.session.setOption("overlap", "600"));
        QVERIFY(!user.window.noticeText().isEmpty());
        QCOMPARE(flagsIn(user), QStringList());
        user.window.notify({.text = "Try --ocr always."});
        QCOMPARE(user.window.noticeText(), "Try “OCR: Always”.");
    }
};

QTEST_MAIN(ShellTest)
#include "test.moc"
