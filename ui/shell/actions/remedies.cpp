#include "ui/shell/actions/actions.h"

#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"

#include <QUndoStack>
#include <QWidget>

namespace chunkscope::ui {

namespace {

constexpr const char* failureTopic = "failure";
/// Of notices that the next result makes stale.
constexpr const char* waitingTopic = "waiting";

/// Reads again with one option changed: the file that failed to open, or else the open one.
Notice::Action readAgainWith(Session& session, std::string ReadOptions::* option) {
    return {Tr::tr("Open"), [&session, option, opening = session.failedOpening()](const QString& value) mutable {
                if (!opening) {
                    session.change(Tr::tr("reading"),
                                   [&](Recipe& recipe) { recipe.read.*option = value.toStdString(); });
                    return;
                }
                *opening->read.*option = value.toStdString();
                session.open(*opening);
            }};
}

Notice::Action undoAction(Session& session) {
    return {Tr::tr("Undo"), [&session](const QString&) { session.undoStack().undo(); }};
}

Notice::Action runAction(Session& session, const QString& label) {
    return {label, [&session](const QString&) { session.run(); }};
}

Notice failureNotice(Session& session) {
    const Error& error = *session.failure();
    Notice notice = noticeOf(error);
    notice.topic = failureTopic;
    const QString cause = (error.file().empty() ? "" : qs(error.file()) + ": ") + qs(error.cause());
    if (error.code() == ErrorCode::Password) {
        notice.text = Tr::tr("%1 Enter it to open the file; it is never saved.").arg(cause);
        notice.input = {.name = Tr::tr("Password"), .secret = true};
        notice.actions = {readAgainWith(session, &ReadOptions::password)};
    } else if (error.code() == ErrorCode::Encoding) {
        notice.text = Tr::tr("%1 If it is text, choose or type the encoding that it was saved in.").arg(cause);
        notice.input = {.name = Tr::tr("Encoding"),
                        .choices = {"windows-1252", "ISO-8859-15", "windows-1250", "windows-1251", "windows-1256",
                                    "UTF-16LE", "UTF-16BE", "Shift_JIS", "GB18030", "Big5", "EUC-KR", "UTF-8"}};
        notice.actions = {readAgainWith(session, &ReadOptions::encoding)};
    } else if (!session.failedOpening()) {
        if (session.hasChunks())
            notice.text = Tr::tr("%1 The chunks shown are those of the last settings that worked.").arg(notice.text);
        notice.actions = {runAction(session, Tr::tr("Try Again"))};
        if (session.undoStack().canUndo())
            notice.actions.push_back(undoAction(session));
    }
    return notice;
}

Notice downloadNotice(Session& session, const QString& tokenizer) {
    const auto download = [&session](const QString&) {
        session.allowDownloads(session.recipe());
        session.run();
    };
    Notice notice{.text = Tr::tr("This recipe counts with %1, which is not on this computer. Download that tokenizer "
                                 "from Hugging Face? None of your text is sent.")
                              .arg(tokenizer),
                  .topic = waitingTopic,
                  .actions = {{Tr::tr("Download"), download}}};
    if (session.undoStack().canUndo())
        notice.actions.push_back(undoAction(session));
    return notice;
}

} // namespace

void installRemedies(Shell& shell) {
    Session& session = shell.session();
    QWidget* window = &shell;
    QObject::connect(&session, &Session::failureChanged, window, [&] {
        if (session.failure())
            shell.notify(failureNotice(session));
        else
            shell.dismiss(failureTopic);
    });
    QObject::connect(&session, &Session::refused, window, [&](const Error& error) {
        Notice notice = noticeOf(error);
        notice.topic = waitingTopic;
        shell.notify(notice);
    });
    QObject::connect(&session, &Session::downloadNeeded, window,
                     [&](const QString& tokenizer) { shell.notify(downloadNotice(session, tokenizer)); });
    QObject::connect(&session.chunkingJob(), &Job::busyChanged, window, [&] {
        if (session.chunkingJob().busy())
            shell.dismiss(waitingTopic);
    });

    shell.showProgressOf(session.openingJob(), Tr::tr("Reading"));
    shell.showProgressOf(session.chunkingJob(), Tr::tr("Chunking"), [&] {
        shell.notify({.text = Tr::tr("Stopped. What is shown does not follow the settings yet."),
                      .topic = waitingTopic,
                      .actions = {runAction(session, Tr::tr("Continue"))}});
    });
}

} // namespace chunkscope::ui
