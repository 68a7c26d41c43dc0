#include "ui/features/export/export.h"

#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/file_dialogs.h"

#include <QAction>
#include <QBuffer>
#include <QWidget>

namespace chunkscope::ui {

namespace {

/// Keeps type sharp when the picture fills a slide.
constexpr double slideScale = 2;

void saveView(Shell& shell, const std::filesystem::path& file) {
    std::error_code unknown;
    if (std::filesystem::equivalent(file, shell.session().source()->path, unknown))
        throw makeError(ErrorCode::Io, Tr::tr("This is the open document itself."), Tr::tr("Save under another name."),
                        file);
    savePicture(shell.views(), file, slideScale);
    shell.say(Tr::tr("Saved %1.").arg(pathText(file.filename())));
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

void installPictureAction(Shell& shell) {
    const auto ask = [&shell] {
        const std::filesystem::path name = shell.session().source()->name;
        chooseFileToSave(shell, Tr::tr("Save View as Picture"), Tr::tr("Pictures (*.png)"),
                         pathText(name.stem()) + '-' + qs(shell.views().current().id.name) + ".png",
                         [&shell](const auto& file) { shell.attempt("picture", [&] { saveView(shell, file); }); });
    };
    QAction* action =
        shell.menus().add(Menu::File, 390, Tr::tr("Save View as &Picture…"),
                          Tr::tr("Saves what the view shows as PNG, for slides."), QKeySequence("Ctrl+P"), ask);
    action->setEnabled(false);
    QObject::connect(&shell.session(), &Session::textChanged, action, [action] { action->setEnabled(true); });
}

} // namespace chunkscope::ui
