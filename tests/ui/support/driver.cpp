#include "tests/ui/support/driver.h"

#include "core/corpus/workers/worker_process.h"
#include "core/read/pdf/pdf_formats.h"
#include "tests/support/places.h"
#include "ui/features.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/text/text_view.h"

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QStyle>
#include <QTest>

namespace chunkscope::test {

namespace {

constexpr int patienceMilliseconds = 600'000;

void require(bool holds, const QString& what) {
    if (!holds)
        throw std::runtime_error(what.toStdString());
}

/// A test program cannot serve as the worker that reads documents.
void readWithTheCommandLineProgram() {
    setWorkerProgram(program("chunkscope-cli"));
}
Q_COREAPP_STARTUP_FUNCTION(readWithTheCommandLineProgram)

Recipe afterSetUp(Recipe recipe) {
    static const bool once = [] {
        addPdfFormats();
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        return true;
    }();
    static_cast<void>(once);
    return recipe;
}

QPoint handleAt(const QSlider& slider, double share) {
    const int handle = slider.style()->pixelMetric(QStyle::PM_SliderLength);
    return {handle / 2 + qRound(share * (slider.width() - handle)), slider.height() / 2};
}

double shareOf(const QSlider& slider) {
    return static_cast<double>(slider.value()) / slider.maximum();
}

} // namespace

Driver::Driver(Recipe recipe) : window(afterSetUp(std::move(recipe)), ui::installFeatures), session(window.session()) {
    window.resize(1280, 720);
    window.show();
    window.activateWindow();
    require(QTest::qWaitForWindowActive(&window), "The window does not become active");
}

void Driver::settle() {
    QCoreApplication::processEvents();
    require(QTest::qWaitFor([this] { return !window.busy(); }, patienceMilliseconds), "The window stays busy");
    QCoreApplication::processEvents();
}

void Driver::open(const std::filesystem::path& file) {
    window.open(file);
    settle();
}

void Driver::openSample() {
    trigger("Open the Sample");
}

void Driver::trigger(const QString& action) {
    require(find<QAction>(action).isEnabled(), action + " is disabled");
    find<QAction>(action).trigger();
    settle();
}

void Driver::click(const QString& button) {
    const auto shown = [&]() -> QAbstractButton* {
        const auto buttons = window.findChildren<QAbstractButton*>(button);
        const auto found = std::ranges::find_if(buttons, &QWidget::isVisible);
        return found == buttons.end() ? nullptr : *found;
    };
    const QString view = currentView();
    for (const ui::Side side : {ui::Side::Left, ui::Side::Right})
        for (const ui::Section* section : window.panels().side(side).sections())
            if (!shown() && section->findChild<QAbstractButton*>(button))
                window.panels().showViewOf(*section);
    const bool went = currentView() != view;
    require(shown() != nullptr, "No button " + button + " is shown");
    QTest::mouseClick(shown(), Qt::LeftButton, {}, QPoint(8, shown()->height() / 2));
    if (went)
        showView(view);
    settle();
}

void Driver::choose(const QString& box, const QString& value) {
    auto& combo = find<QComboBox>(box);
    const int index = combo.findData(value);
    require(index >= 0, box + " does not offer " + value);
    combo.setCurrentIndex(index);
    emit combo.activated(index);
    settle();
}

void Driver::enter(const QString& field, const QString& text) {
    auto& widget = find<QWidget>(field);
    widget.setFocus();
    QTest::keyClick(&widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&widget, text);
    QTest::keyClick(&widget, Qt::Key_Return);
    settle();
}

void Driver::chooseFile(const std::filesystem::path& file) {
    auto& dialog = find<QFileDialog>();
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(ui::pathText(file));
    static_cast<QDialog&>(dialog).accept();
    require(!dialog.isVisible(), "The dialog refuses " + ui::pathText(file));
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    window.activateWindow();
    settle();
}

void Driver::drag(QSlider& slider, double share) {
    if (!slider.isSliderDown())
        QTest::mousePress(&slider, Qt::LeftButton, {}, handleAt(slider, shareOf(slider)));
    QTest::mouseMove(&slider, handleAt(slider, share));
}

void Driver::release(QSlider& slider) {
    QTest::mouseRelease(&slider, Qt::LeftButton, {}, handleAt(slider, shareOf(slider)));
    settle();
}

bool Driver::showView(const QString& name) const {
    return window.views().showView(window.views().named(name).value());
}

QString Driver::currentView() const {
    return ui::qs(window.views().current().id.name);
}

ui::TextView* Driver::textView(const QString& name) const {
    return window.views().textOf(window.views().named(name).value());
}

QString Driver::label(const QString& name) {
    const auto& found = find<QLabel>(name);
    return found.isVisible() ? found.text() : QString();
}

QPoint Driver::pointOf(std::size_t offset) {
    const auto boxes = text().boxes({offset, offset + 1});
    require(!boxes.empty(), QString("Offset %1 is not in sight").arg(offset));
    return boxes.front().center().toPoint();
}

Recipe sized(std::size_t size) {
    Recipe recipe;
    recipe.chunk.size = size;
    return recipe;
}

} // namespace chunkscope::test
