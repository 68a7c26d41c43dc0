#include "core/platform/files.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"
#include "ui/features/chunks/histogram.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/section.h"
#include "ui/widgets/text/text_view.h"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QMenu>
#include <QShortcut>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

/// Controls and menu entries, shown or not, that lack a tooltip or an accessible name.
QStringList undescribed(const QWidget& window) {
    const auto isA = [](const QWidget* widget, std::initializer_list<const char*> kinds) {
        return std::ranges::any_of(kinds, [&](const char* kind) { return widget->inherits(kind); });
    };
    QStringList found;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        // Qt's own parts of a control go by that control's description.
        if (isA(widget->parentWidget(), {"QComboBox", "QComboBoxPrivateContainer", "QAbstractSpinBox", "QLineEdit",
                                         "QTabBar", "QTableView", "QMenuBar"}))
            continue;
        const bool control =
            isA(widget, {"QAbstractButton", "QComboBox", "QSlider", "QAbstractSpinBox", "QLineEdit", "QPlainTextEdit"});
        // Texts, tables and charts give the tooltip of what is pointed at.
        const bool surface = (widget->focusPolicy() & Qt::TabFocus) != 0 && widget->focusProxy() == nullptr;
        if (((control || surface) && widget->accessibleName().isEmpty()) || (control && widget->toolTip().isEmpty()))
            found << widget->metaObject()->className() + (' ' + widget->objectName()) + " in " +
                         widget->window()->windowTitle();
    }
    for (const QMenu* menu : window.findChildren<QMenu*>())
        for (const QAction* entry : menu->actions())
            if (!entry->isSeparator() && entry->menu() == nullptr && !entry->toolTip().contains('.'))
                found << entry->text();
    return found;
}

} // namespace

/// The window by keyboard, with a screen reader, and on a small screen.
class AccessTest : public QObject {
    Q_OBJECT

private slots:
    void everyControlIsDescribedAndLabelsArePlain() {
        Driver user;
        user.openSample();
        for (const QLabel* label : user.window.findChildren<QLabel*>())
            QVERIFY2(label->textFormat() == Qt::PlainText || label->objectName() == "lesson-text",
                     qPrintable(label->objectName()));
        const Scratch folder;
        user.open(folder.write("tools.md", "Saws are lent for a week."));
        for (const char* action :
             {"Masking", "Own Rules", "Document Settings", "Export for Review", "Export All", "Keys", "Presentation"})
            user.trigger(action);
        QCOMPARE(user.window.findChildren<QDialog*>().size(), 6);
        QCOMPARE(undescribed(user.window).join('\n'), "");
    }

    void noTwoKeysClashAndAllAreListed() {
        Driver user;
        user.trigger("Presentation");
        user.trigger("Keys");
        QStringList keys;
        for (const QAction* action : user.window.findChildren<QAction*>()) {
            if (const QString key = action->shortcut().toString(); !key.isEmpty()) {
                QVERIFY2(user.label("help-page").contains('>' + key + '<'), qPrintable(key));
                QVERIFY2(q(readFile(sourceFile("docs/window.md"))).contains('`' + key + '`'), qPrintable(key));
            }
            for (const QKeySequence& key : action->shortcuts())
                keys << key.toString();
        }
        for (const QShortcut* shortcut : user.window.findChildren<QShortcut*>())
            keys << shortcut->key().toString();
        const QList<QAction*> titles = user.window.part(Part::MenuBar).actions();
        for (const QAction* title : titles) {
            keys << QKeySequence::mnemonic(title->text()).toString();
            for (const QAction* entry : title->menu()->actions()) {
                if (entry->isSeparator())
                    continue;
                const QString letter = QKeySequence::mnemonic(entry->text()).toString();
                QVERIFY2(!letter.isEmpty(), qPrintable(entry->text()));
                keys << title->text() + ' ' + letter;
            }
        }
        QStringList clashes = keys;
        clashes.removeIf([&](const QString& key) { return keys.count(key) == 1; });
        QCOMPARE(clashes.join(", "), "");
    }

    void theKeyboardReachesEveryPanel() {
        Driver user(sized(96));
        user.openSample();
        user.text().setFocus();
        const auto press = [&](Qt::Key key) {
            QTest::keyClick(user.window.windowHandle(), key);
            user.settle();
        };
        for (const auto part : {Part::Tables, Part::Right, Part::Left}) {
            press(Qt::Key_F6);
            QVERIFY(user.window.part(part).isAncestorOf(QApplication::focusWidget()));
        }
        press(Qt::Key_F6);
        QVERIFY(user.text().hasFocus());

        const auto selectedSize = [&] { return user.session.result().chunks()[user.session.selected().value()].size; };
        const std::size_t first = selectedSize();
        user.find<Histogram>().setFocus();
        press(Qt::Key_Right);
        const std::size_t larger = selectedSize();
        QVERIFY(larger > first);
        press(Qt::Key_Left);
        QVERIFY(selectedSize() < larger);

        user.find<RowTable>("Chunks").setFocus();
        press(Qt::Key_S);
        press(Qt::Key_R);
        press(Qt::Key_Home);
        QCOMPARE(selectedSize(), user.session.result().analysis->statistics.maxSize());

        // W also withdraws a verdict, and M merges chunks.
        user.find<QComboBox>("unit").setFocus();
        press(Qt::Key_W);
        QVERIFY(user.session.recipe().chunk.unit == Unit::Words);
        user.text().setFocus();
        user.session.select(0);
        user.window.menus().menu(Menu::Recipe).popup(user.window.pos());
        press(Qt::Key_M);
        QVERIFY(user.window.findChild<QDialog*>("masking-dialog") != nullptr);
    }

    void noFieldTakesTheKeyForExport() {
        // The offscreen platform has the keys of Windows, where no field wants this one.
        struct GreedyField : QWidget {
            using QWidget::QWidget;
            bool event(QEvent* event) override {
                event->accept();
                return true;
            }
        };
        Driver user;
        GreedyField field(&user.window);
        const auto takes = [&](Qt::Key key) {
            QKeyEvent event(QEvent::ShortcutOverride, key, Qt::ControlModifier);
            QApplication::sendEvent(&field, &event);
            return event.isAccepted();
        };
        QVERIFY(takes(Qt::Key_A));
        QVERIFY(!takes(Qt::Key_E));
    }

    void fitsASmallScreenInLightAndDark() {
        Driver user(sized(96));
        user.openSample();
        QCOMPARE(user.window.size(), QSize(1280, 720));
        for (const auto part : {Part::Left, Part::Right}) {
            const auto& panel = static_cast<SidePanel&>(user.window.part(part));
            QVERIFY(panel.widget()->minimumSizeHint().width() <= panel.viewport()->width());
        }
        for (const auto& [choice, dark] : {std::pair("Dark", true), std::pair("Light", false)}) {
            user.trigger(choice);
            const QImage picture = user.window.grab().toImage();
            QCOMPARE(picture.pixelColor(4, 300).lightness() < 128, dark);
            QCOMPARE(user.text().grab().toImage().pixelColor(1, 1).lightness() < 128, dark);
        }
    }
};

QTEST_MAIN(AccessTest)
#include "test.moc"
