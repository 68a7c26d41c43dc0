#include "ui/launch.h"

#include "core/base/version.h"
#include "core/base/wording.h"
#include "core/platform/bundled_data.h"
#include "ui/command_line.h"
#include "ui/features.h"
#include "ui/features/documents/documents.h"
#include "ui/features/export/export.h"
#include "ui/features/help/help.h"
#include "ui/features/pages/pages.h"
#include "ui/session/base/preferences.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/sample.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QScreen>
#include <QTimer>

#include <cstdio>

namespace chunkscope::ui {

namespace {

enum Status { Ready = 0, Failed = 1, WrongOptions = 2, Empty = 3 };

int complain(std::string_view message, Status status) {
    std::fprintf(stderr, "chunkscope: %s\n", printable(message).c_str());
    return status;
}

int complain(const Error& error) {
    const bool wrongOptions = error.code() == ErrorCode::Option || error.code() == ErrorCode::Tokenizer;
    return complain(error.what(), wrongOptions ? WrongOptions : Failed);
}

bool hasDisplay() {
#ifdef Q_OS_LINUX
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

/// Returns once nothing is left to do, not even what finished work or a new layout starts in turn.
void settle(const Shell& shell) {
    constexpr int quietRounds = 3;
    QEventLoop loop;
    QTimer timer;
    int quiet = 0;
    QObject::connect(&timer, &QTimer::timeout, &loop, [&] {
        quiet = shell.busy() ? 0 : quiet + 1;
        if (quiet == quietRounds)
            loop.quit();
    });
    timer.start(10);
    loop.exec();
}

int takeScreenshot(Shell& window, const CommandLine& command) {
    const Session& session = window.session();
    settle(window);
    if (session.failure())
        return complain(*session.failure());
    if (!session.hasChunks())
        return complain(window.noticeText().toStdString(), Failed);
    if (!command.view.empty() && !window.views().showView({command.view}))
        return complain("This document has no " + command.view + " view. Choose another with --view.", WrongOptions);
    settle(window);
    savePicture(window, command.screenshot, window.devicePixelRatioF());
    const auto reason = session.result().emptyReason();
    return reason ? complain(*reason, Empty) : Ready;
}

int run(CommandLine command) {
    const bool screenshot = !command.screenshot.empty();
    if (!screenshot)
        keepPreferencesOnDisk();
    command.recipe.read.cache = command.recipe.read.cache && cacheAllowed();
    Shell window(command.recipe, installFeatures);
    Session& session = window.session();
    session.setSizesAreForSample(command.sampleSizes);
    const auto view = window.views().named(qs(command.view));
    if (!command.view.empty() && !view)
        throw Error(ErrorCode::Option, "There is no view \"" + command.view + "\".",
                    "For --view, choose from " + window.views().names().join(", ").toStdString() + ".");
    if (view) {
        const auto showView = [&window, view] {
            if (!window.views().showView(*view))
                window.views().showView(chunksView);
        };
        // A folder would open in the Documents view, and a view may become available only with the document.
        QObject::connect(&session.project(), &OpenProject::replaced, &window, showView, Qt::SingleShotConnection);
        QObject::connect(&session, &Session::resultChanged, &window, showView, Qt::SingleShotConnection);
    }

    // Nobody is there to answer a question when only a picture is wanted, so that is as on the command line.
    session.allowDownloads(screenshot ? command.recipe : command.named);
    window.setAttribute(Qt::WA_DontShowOnScreen, screenshot);
    if (const QSize room = window.screen()->availableSize();
        !screenshot && window.size().boundedTo(room) != window.size()) {
        window.resize(window.size().boundedTo(room * 0.9));
        window.setWindowState(Qt::WindowMaximized);
    }
    if (!screenshot)
        installRecovery(window, configFolder() / "recovery");
    if (command.path.empty())
        welcomeNewcomer(window);
    window.show();
    if (command.path.empty())
        session.open({.source = sampleSource(), .read = command.recipe.read});
    else
        window.open(command.path, command.recipe.read);
    return screenshot ? takeScreenshot(window, command) : QApplication::exec();
}

} // namespace

int launch(int argc, char** argv) {
    CommandLine command;
    try {
        command = parseCommandLine({argv + 1, argv + argc});
    } catch (const Error& error) {
        return complain(error.what(), WrongOptions);
    }
    if (command.help || command.version) {
        std::fputs((command.help ? usage() : "chunkscope " + std::string(version()) + '\n').c_str(), stdout);
        return Ready;
    }
    if (!hasDisplay()) {
        if (command.screenshot.empty())
            return complain("There is no display. Use chunkscope-cli, or --screenshot for a picture.", Failed);
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }

    // Qt warns of all that it cannot do without a screen, none of which a picture needs.
    if (!command.screenshot.empty())
        QLoggingCategory::setFilterRules("default.warning=false");

    // This adds a package's own fonts to those of the system, which may have none.
    if (const auto fonts = bundledData("fonts.conf"); fonts && !qEnvironmentVariableIsSet("FONTCONFIG_FILE"))
        qputenv("FONTCONFIG_FILE", fonts->c_str());

    // Qt gets no arguments, since it would take some of ours, and file names, for its own.
    int one = 1;
    const QApplication application(one, argv);
    QApplication::setApplicationName("Chunkscope");
    QApplication::setDesktopFileName("chunkscope");
    QApplication::setWindowIcon(QIcon(":/icons/chunkscope.png"));
    try {
        return run(command);
    } catch (const Error& error) {
        return complain(error);
    }
}

} // namespace chunkscope::ui
