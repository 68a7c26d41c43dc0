#include "core/lessons/lesson.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"
#include "tests/ui/support/lecturer.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QScreen>
#include <QSlider>
#include <QToolTip>

using namespace chunkscope;
using namespace chunkscope::ui;
using test::Lecturer;
using test::q;

namespace {

int pixelsOf(const QFont& font) {
    return QFontInfo(font).pixelSize();
}

/// What a presentation changes of each widget.
std::map<const QWidget*, QString> measuresOf(const QWidget& window) {
    std::map<const QWidget*, QString> measures;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        if (!widget->isVisible())
            continue;
        QDebug measure(&measures[widget]);
        measure << widget << pixelsOf(widget->font()) << widget->minimumSize() << widget->geometry();
        if (const auto* header = qobject_cast<const QHeaderView*>(widget))
            measure << header->sectionSize(0);
    }
    return measures;
}

} // namespace

class PresentationTest : public QObject {
    Q_OBJECT

public:
    /// A projector's screen.
    static void initMain() {
        qputenv("QT_QPA_PLATFORM",
                "offscreen:configfile=" + QByteArray::fromStdString(test::dataFile("lessons/projector.json").string()));
    }

private slots:
    void aClickerRunsTheWholeCourse() {
        Lecturer user;
        user.openSample();
        user.press(Qt::Key_F11);
        user.start(bundledLessons().front());
        LessonStep last;
        for (const std::string& name : bundledLessons()) {
            for (const LessonStep& step : bundledLesson(name).steps) {
                last = playable(step);
                QCOMPARE(user.whatDiffersFrom(last), "");
                QCOMPARE(user.window.size(), QSize(1280, 720));
                QVERIFY2(user.window.minimumSizeHint().boundedTo({1280, 720}) == user.window.minimumSizeHint(),
                         step.title.c_str());
                user.press(Qt::Key_PageDown);
            }
        }
        // One click too many stays where it is.
        QCOMPARE(user.whatDiffersFrom(last), "");
        QVERIFY(user.window.isFullScreen());
    }

    void pageUpGoesBackIntoTheLessonBefore() {
        Lecturer user;
        user.press(Qt::Key_F11);
        user.start(bundledLessons().at(1));
        user.press(Qt::Key_PageUp);
        QCOMPARE(user.whatDiffersFrom(bundledLesson(bundledLessons().at(0)).steps.back()), "");
    }

    void withoutALessonPageDownTurnsThePageAndLeavesTheSize() {
        Lecturer user(test::sized(96));
        user.openSample();
        user.press(Qt::Key_F11);
        user.press(Qt::Key_PageDown);
        QCOMPARE(user.session.recipe().chunk.size, 96U);
        QVERIFY(user.text().topOffset() > 0);
        user.press(Qt::Key_Left);
        QVERIFY(user.session.recipe().chunk.size < 96);
        QVERIFY(user.label("presentation-totals").startsWith(QString::number(user.session.result().chunks().size())));
    }

    void theKeyboardReachesAllThatALectureNeeds() {
        Lecturer user;
        user.press(Qt::Key_F11);
        user.start("02-budget");
        user.press(Qt::Key_W, Qt::AltModifier);
        user.type("2000\n");
        QVERIFY2(user.lessonText().contains("leaves 800 tokens"), qPrintable(user.lessonText()));
        user.press(Qt::Key_K, Qt::AltModifier);
        user.type("2\n");
        QCOMPARE(user.session.result().budget.topK, 2U);
        user.press(Qt::Key_T, Qt::AltModifier);
        user.press(Qt::Key_Down);
        QCOMPARE(q(user.session.result().recipe.embedder.tokenizer), "o200k_base");

        user.press(Qt::Key_3, Qt::ControlModifier);
        QCOMPARE(user.currentView(), "tokens");
        user.click("view-cleaning");
        QCOMPARE(user.currentView(), "cleaning");

        user.press(Qt::Key_Q, Qt::AltModifier);
        QTRY_VERIFY(user.find<QWidget>("query").hasFocus());
        user.type("chainsaws\n");
        const Result& result = user.session.result();
        QVERIFY(q(result.chunks()[user.session.selected().value()].span.of(result.text())).contains("Chainsaws"));

        // From a text field too.
        user.press(Qt::Key_PageDown);
        QCOMPARE(user.whatDiffersFrom(bundledLesson("02-budget").steps[1]), "");
        user.press(Qt::Key_Left);
        QVERIFY(user.session.recipe().chunk.size < 96);
        user.press(Qt::Key_L, Qt::AltModifier);
        QMenu& menu = user.window.menus().menu(Menu::Learn);
        QTRY_VERIFY(menu.isVisible());
        QTest::keyClick(&menu, Qt::Key_4);
        user.settle();
        QCOMPARE(user.whatDiffersFrom(bundledLesson("04-structure").steps[0]), "");
        QVERIFY(user.window.isFullScreen());
    }

    void allTypeGrowsWithTheScreen() {
        Lecturer user;
        user.trigger("Type Text");
        const auto sizes = [&] {
            return std::array{pixelsOf(user.text().textFont()), pixelsOf(user.find<QWidget>("typed-text").font()),
                              pixelsOf(QToolTip::font()), pixelsOf(user.find<QLabel>("lesson-text").font()),
                              pixelsOf(user.window.menus().menu(Menu::Learn).font())};
        };
        const auto usual = sizes();
        user.press(Qt::Key_F11);
        for (std::size_t i = 0; i < usual.size(); ++i)
            QVERIFY2(sizes()[i] > usual[i] && sizes()[i] >= 17, qPrintable(QString::number(i)));
        QVERIFY(sizes()[0] >= 22);
        user.press(Qt::Key_Escape);
        QCOMPARE(sizes(), usual);
    }

    void leavingPutsEveryWidgetBack() {
        Lecturer user(test::sized(96));
        user.openSample();
        user.trigger("Results");
        user.window.resize(1100, 650);
        user.settle();
        const auto before = measuresOf(user.window);
        user.press(Qt::Key_F11);
        QVERIFY(!user.window.part(Part::Left).isVisible());
        for (const char* button : {"presentation-settings", "presentation-results"})
            user.click(button);
        QVERIFY(user.window.part(Part::Left).isVisible() && user.window.part(Part::Right).isVisible());
        QCOMPARE(user.window.size(), QSize(1280, 720));
        QVERIFY(user.window.part(Part::Right).geometry().right() < 1280);
        user.press(Qt::Key_Escape);

        QCOMPARE(user.window.size(), QSize(1100, 650));
        QCOMPARE(user.text().zoom(), 1.0);
        QVERIFY(!user.window.part(Part::Right).isVisible());
        for (const auto& [widget, measure] : before)
            QTRY_COMPARE(measuresOf(user.window)[widget], measure);
    }
};

QTEST_MAIN(PresentationTest)
#include "test.moc"
