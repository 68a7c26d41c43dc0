#include "ui/window/picture.h"

#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QBuffer>
#include <QWidget>

namespace chunkscope::ui {

namespace {

/// Keeps type sharp when the picture fills a slide.
constexpr double slideScale = 2;

void saveView(Workbench& bench, const std::filesystem::path& file) {
    std::error_code unknown;
    if (std::filesystem::equivalent(file, bench.state().source()->path, unknown))
        throw Error(ErrorCode::Io, "This is the open document itself.", "Save under another name.", file.string());
    savePicture(*bench.window().findChild<QWidget*>("views"), file, slideScale);
    bench.say("Saved " + pathText(file.filename()) + '.');
}

} // namespace

void savePicture(QWidget& widget, const std::filesystem::path& file, double scale) {
    QWidget* focused = widget.window()->focusWidget();
    if (focused)
        focused->clearFocus();
    QImage image(widget.size() * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    widget.render(&image);
    if (focused)
        focused->setFocus();
    QBuffer png;
    image.save(&png, "PNG");
    writeFile(file, {png.data().constData(), static_cast<std::size_t>(png.size())});
}

void installPictureAction(Workbench& bench) {
    const auto ask = [&bench] {
        const std::filesystem::path name = bench.state().source()->name;
        chooseFileToSave(bench.window(), "Save View as Picture", "Pictures (*.png)",
                         pathText(name.stem()) + '-' + bench.currentView() + ".png",
                         [&bench](const auto& file) { bench.attempt([&] { saveView(bench, file); }); });
    };
    QAction* action = bench.addAction(Workbench::Menu::File, 390, "Save View as &Picture…",
                                      "Saves what the view shows as PNG, for slides.", QKeySequence("Ctrl+P"), ask);
    action->setEnabled(false);
    QObject::connect(&bench.state(), &State::textChanged, action, [action] { action->setEnabled(true); });
}

} // namespace chunkscope::ui
