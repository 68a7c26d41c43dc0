#include "ui/window/launch.h"

#include "core/base/version.h"
#include "core/base/wording.h"
#include "ui/pages/scans_section.h"
#include "ui/panels/banner.h"
#include "ui/review/review_features.h"
#include "ui/state/preferences.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/command_line.h"
#include "ui/window/file_actions.h"
#include "ui/window/main_window.h"
#include "ui/window/picture.h"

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
void settle(const Workbench& bench) {
    constexpr int quietRounds = 3;
    QEventLoop loop;
    QTimer timer;
    int quiet = 0;
    QObject::connect(&timer, &QTimer::timeout, &loop, [&] {
        quiet = bench.busy() ? 0 : quiet + 1;
        if (quiet == quietRounds)
            loop.quit();
    });
    timer.start(10);
    loop.exec();
}

int takeScreenshot(MainWindow& window, const CommandLine& command) {
    const State& state = window.state();
    settle(window);
    if (state.failure())
        return complain(*state.failure());
    if (!state.hasChunks())
        return complain(window.noticeText().toStdString(), Failed);
    if (!command.view.empty() && !window.showView(qs(command.view)))
        return complain("This document has no " + command.view + " view. Choose another with --view.", WrongOptions);
    settle(window);
    savePicture(window, command.screenshot, window.devicePixelRatioF());
    const auto reason = state.result().emptyReason();
    return reason ? complain(*reason, Empty) : Ready;
}

int run(CommandLine command) {
    const bool screenshot = !command.screenshot.empty();
    if (!screenshot)
        keepPreferencesOnDisk();
    command.recipe.read.cache = command.recipe.read.cache && cacheAllowed();
    MainWindow window(command.recipe);
    State& state = window.state();
    const QString view = qs(command.view);
    if (!view.isEmpty() && !window.viewNames().contains(view))
        throw Error(ErrorCode::Option, "There is no view \"" + command.view + "\".",
                    "For --view, choose from " + window.viewNames().join(", ").toStdString() + ".");
    // A view may become available only with the document.
    const auto showView = [&window, view] { window.showView(view); };
    QObject::connect(&state, &State::resultChanged, &window, showView, Qt::SingleShotConnection);

    // Nobody is there to answer a question when only a picture is wanted, so that is as on the command line.
    state.allowDownloads(screenshot ? command.recipe : command.named);
    window.setAttribute(Qt::WA_DontShowOnScreen, screenshot);
    if (const QSize room = window.screen()->availableSize();
        !screenshot && window.size().boundedTo(room) != window.size()) {
        window.resize(window.size().boundedTo(room * 0.9));
        window.setWindowState(Qt::WindowMaximized);
    }
    if (!screenshot)
        installRecovery(window, configFolder() / "recovery");
    window.show();
    if (command.path.empty())
        state.open({.source = sampleSource(), .read = command.recipe.read});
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
