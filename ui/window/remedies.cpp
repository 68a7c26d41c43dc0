#include "ui/window/remedies.h"

#include "ui/panels/banner.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/workbench.h"

#include <QUndoStack>
#include <QWidget>

namespace chunkscope::ui {

namespace {

constexpr const char* failureTopic = "failure";
/// Of notices that the next result makes stale.
constexpr const char* waitingTopic = "waiting";

/// Reads again with one option changed: the file that failed to open, or else the open one.
Notice::Action readAgainWith(State& state, std::string ReadOptions::* option) {
    return {"Open", [&state, option, opening = state.failedOpening()](const QString& value) mutable {
                if (!opening) {
                    state.change("reading", [&](Recipe& recipe) { recipe.read.*option = value.toStdString(); });
                    return;
                }
                *opening->read.*option = value.toStdString();
                state.open(*opening);
            }};
}

Notice::Action undoAction(State& state) {
    return {"Undo", [&state](const QString&) { state.undoStack().undo(); }};
}

Notice::Action runAction(State& state, const QString& label) {
    return {label, [&state](const QString&) { state.run(); }};
}

Notice failureNotice(State& state) {
    const Error& error = *state.failure();
    Notice notice = noticeOf(error);
    notice.topic = failureTopic;
    const QString cause = (error.file().empty() ? "" : qs(error.file()) + ": ") + qs(error.cause());
    if (error.code() == ErrorCode::Password) {
        notice.text = cause + " Enter it to open the file; it is never saved.";
        notice.input = {.name = "Password", .secret = true};
        notice.actions = {readAgainWith(state, &ReadOptions::password)};
    } else if (error.code() == ErrorCode::Encoding) {
        notice.text = cause + " If it is text, choose or type the encoding that it was saved in.";
        notice.input = {.name = "Encoding",
                        .choices = {"windows-1252", "ISO-8859-15", "windows-1250", "windows-1251", "windows-1256",
                                    "UTF-16LE", "UTF-16BE", "Shift_JIS", "GB18030", "Big5", "EUC-KR", "UTF-8"}};
        notice.actions = {readAgainWith(state, &ReadOptions::encoding)};
    } else if (!state.failedOpening()) {
        if (state.hasChunks())
            notice.text += " The chunks shown are those of the last settings that worked.";
        notice.actions = {runAction(state, "Try Again")};
        if (state.undoStack().canUndo())
            notice.actions.push_back(undoAction(state));
    }
    return notice;
}

Notice downloadNotice(State& state, const QString& tokenizer) {
    const auto download = [&state](const QString&) {
        state.allowDownloads(state.recipe());
        state.run();
    };
    Notice notice{.text = "This recipe counts with " + tokenizer +
                          ", which is not on this computer. Download that tokenizer from Hugging Face? None of your "
                          "text is sent.",
                  .topic = waitingTopic,
                  .actions = {{"Download", download}}};
    if (state.undoStack().canUndo())
        notice.actions.push_back(undoAction(state));
    return notice;
}

} // namespace

void installRemedies(Workbench& bench) {
    State& state = bench.state();
    QWidget* window = &bench.window();
    QObject::connect(&state, &State::failureChanged, window, [&] {
        if (state.failure())
            bench.notify(failureNotice(state));
        else
            bench.dismiss(failureTopic);
    });
    QObject::connect(&state, &State::refused, window, [&](const Error& error) {
        Notice notice = noticeOf(error);
        notice.topic = waitingTopic;
        bench.notify(notice);
    });
    QObject::connect(&state, &State::downloadNeeded, window,
                     [&](const QString& tokenizer) { bench.notify(downloadNotice(state, tokenizer)); });
    QObject::connect(&state.chunkingJob(), &Job::busyChanged, window, [&] {
        if (state.chunkingJob().busy())
            bench.dismiss(waitingTopic);
    });

    bench.showProgressOf(state.openingJob(), "Reading");
    bench.showProgressOf(state.chunkingJob(), "Chunking", [&] {
        bench.notify({.text = "Stopped. What is shown does not follow the settings yet.",
                      .topic = waitingTopic,
                      .actions = {runAction(state, "Go On")}});
    });
}

} // namespace chunkscope::ui
