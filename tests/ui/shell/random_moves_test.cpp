#include "core/pipeline/pipeline.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"

#include "ui/session/base/qt_text.h"
#include "ui/session/sample.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/text/text_view.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>
#include <QTabBar>
#include <QUndoStack>

#include <random>

using namespace chunkscope;
using namespace chunkscope::test;
using namespace chunkscope::ui;

namespace {

constexpr int roundsPerWindow = 3;
constexpr int movesPerRound = 200;

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i)
        all += std::to_string(i) + ' ' + text;
    return all;
}

/// A user who never waits for the window.
class Fidget {
public:
    Fidget(Driver& user, std::vector<std::filesystem::path> files, unsigned seed)
        : user_(user), files_(std::move(files)), random_(seed) {}

    void move() {
        constexpr std::array moves{&Fidget::open,   &Fidget::drag,   &Fidget::drag,   &Fidget::drag, &Fidget::type,
                                   &Fidget::choose, &Fidget::tick,   &Fidget::look,   &Fidget::sort, &Fidget::command,
                                   &Fidget::undo,   &Fidget::cancel, &Fidget::wander, &Fidget::pick};
        (this->*any(moves))();
        if (below(4) == 0)
            QCoreApplication::processEvents();
    }

private:
    int below(std::size_t count) { return static_cast<int>(random_() % std::max<std::size_t>(1, count)); }

    template <class List>
    typename List::value_type any(const List& list) {
        return list[below(list.size())];
    }

    template <class Widget>
    Widget* anyShown(Part part) {
        QList<Widget*> all = user_.window.part(part).findChildren<Widget*>();
        all.removeIf([](const Widget* each) { return !each->isVisible() || !each->isEnabled(); });
        return all.isEmpty() ? nullptr : any(all);
    }

    void open() { user_.window.open(any(files_)); }

    void drag() {
        auto* slider = anyShown<QSlider>(Part::Left);
        if (!slider)
            return;
        slider->setSliderDown(true);
        for (int steps = 1 + below(3); steps > 0; --steps)
            slider->setSliderPosition(slider->maximum() / 10 + below(slider->maximum() * 3 / 5));
        slider->setSliderDown(false);
    }

    void type() {
        const std::array names{"size", "overlap", "min-size", "input-limit", "window", "top-k"};
        user_.find<QSpinBox>(any(names)).setValue(below(300));
    }

    void choose() {
        auto& box = user_.find<QComboBox>(any(std::array{"strategy", "unit", "clean", "tokenizer"}));
        // The tokenizers after the fourth ask for a file or a download.
        box.setCurrentIndex(below(box.objectName() == "tokenizer" ? 4 : box.count()));
        emit box.activated(box.currentIndex());
    }

    void tick() {
        auto* box = any(user_.window.part(Part::Left).findChildren<QCheckBox*>());
        if (box->objectName().startsWith("rule-") || box->objectName() == "context")
            box->click();
    }

    void look() {
        user_.showView(any(user_.window.views().names()));
        if (auto* tabs = anyShown<QTabBar>(Part::Tables))
            tabs->setCurrentIndex(below(tabs->count()));
    }

    void sort() {
        if (auto* header = anyShown<QHeaderView>(Part::Tables))
            emit header->sectionClicked(below(header->count()));
    }

    void command() {
        const std::array names{"Next Chunk", "Previous Chunk", "Next Finding", "Zoom In",
                               "Zoom Out",   "Reload",         "Copy Chunk",   "Reset to Defaults"};
        user_.find<QAction>(any(names)).trigger();
    }

    void undo() { user_.find<QAction>(below(3) == 0 ? "Redo" : "Undo").trigger(); }

    void cancel() { (below(2) == 0 ? user_.session.openingJob() : user_.session.chunkingJob()).cancel(); }

    void wander() {
        if (TextView* text = user_.textView(user_.currentView())) {
            text->scrollTo(below(text->text().size()));
            QTest::keyClick(text, any(std::array{Qt::Key_Down, Qt::Key_PageUp, Qt::Key_End, Qt::Key_Left}));
        }
    }

    void pick() {
        QWidget* target = below(2) == 0 ? user_.text().viewport() : &user_.find<QWidget>("minimap");
        QTest::mouseClick(target, Qt::LeftButton, {}, QPoint(1 + below(target->width() - 1), below(target->height())));
    }

    Driver& user_;
    std::vector<std::filesystem::path> files_;
    std::mt19937 random_;
};

/// Takes away what is the user's own (view, place, zoom, selection), so that two windows can be compared.
QImage pictureAt(Driver& user, std::size_t chunk) {
    user.showView("chunks");
    user.session.select(chunk);
    user.settle();
    TextView& text = user.text();
    text.setZoom(1);
    text.setSelection({});
    text.clearFocus();
    text.scrollTo(user.session.selected() ? user.session.result().chunks()[chunk].span.start : 0);
    return text.parentWidget()->grab().toImage();
}

QStringList figuresOf(Driver& user) {
    QStringList texts{user.find<QLabel>("status").text(), user.label("recipe-summary"),
                      user.find<RowTable>("Chunks").windowTitle(), user.find<RowTable>("Findings").windowTitle()};
    for (const auto part : {Part::Left, Part::Right}) {
        for (const QLabel* label : user.window.part(part).findChildren<QLabel*>())
            if (label->isVisible())
                texts << label->text();
        for (const QSpinBox* box : user.window.part(part).findChildren<QSpinBox*>())
            texts << box->text();
    }
    return texts;
}

} // namespace

class RandomMovesTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsShownAtRestEqualsAFreshRun_data() {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 1; seed <= qEnvironmentVariable("CHUNKSCOPE_SEEDS", "5").toUInt(); ++seed)
            QTest::addRow("seed %u", seed) << seed;
    }

    void whatIsShownAtRestEqualsAFreshRun() {
        QFETCH(const unsigned, seed);
        const Scratch folder;
        const std::vector files{
            folder.write("handbook.md", sampleSource()->bytes),
            folder.write("untidy.txt", repeated("Saws  are lent.\r\nSee  https://example.org/a.\r\n\r\n\f", 300)),
            folder.write(
                "scripts.txt",
                repeated("مرحبا بالعالم. 工具は一週間借りられます。👩‍🔧 Cafe\u0301.\n",
                         40)),
            folder.write("blank.txt", " \n"),
            folder.write("latin1.txt", "Caf\xE9"),
        };
        Driver user;
        user.open(files.front());
        Fidget fidget(user, files, seed);
        for (int round = 0; round < roundsPerWindow; ++round) {
            for (int move = 0; move < movesPerRound; ++move)
                fidget.move();
            user.settle();
            // After Cancel the window says that it is behind, and offers to go on.
            if (user.session.result().recipe != user.session.recipe() || !user.session.result().inspection) {
                user.session.run();
                user.settle();
            }
            const Result expected = Pipeline(user.session.source()).inspect(user.session.recipe());
            QCOMPARE(q(user.session.result().text()), q(expected.text()));
            QVERIFY(*user.session.result().set == *expected.set);

            Driver fresh(user.session.recipe());
            fresh.open(user.session.source()->path);
            if (auto* close = user.find<QWidget>("banner").findChild<QAbstractButton*>("Close"))
                close->click();
            const std::size_t chunk = expected.chunks().size() / 2;
            const QImage shown = pictureAt(user, chunk);
            const QImage wanted = pictureAt(fresh, chunk);
            QCOMPARE(figuresOf(user), figuresOf(fresh));
            QCOMPARE(shown, wanted);
        }
        for (int move = 0; move < 20; ++move)
            fidget.move();
        user.window.open(files[1]);
        QVERIFY(user.window.busy());
        QVERIFY(user.window.close());
    }
};

QTEST_MAIN(RandomMovesTest)
#include "test.moc"
