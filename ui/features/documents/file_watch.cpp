#include "ui/features/documents/documents.h"

#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"

#include <QDateTime>
#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QTimer>

namespace chunkscope::ui {

namespace {

/// Separates the several writes of one save from the next save.
constexpr int settleMilliseconds = 150;

/// Editors often save by putting a new file in the old one's place, which ends a watch on the file. So its folder is
/// watched too, and the file's size and time say whether a change there concerns it.
class FileWatch : public QObject {
public:
    explicit FileWatch(Shell& shell) : QObject(&shell), shell_(shell), session_(shell.session()) {
        timer_.setSingleShot(true);
        timer_.setInterval(settleMilliseconds);
        connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] { timer_.start(); });
        connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
            if (!timer_.isActive())
                timer_.start();
        });
        connect(&timer_, &QTimer::timeout, this, &FileWatch::check);
        connect(&session_, &Session::sourceChanged, this, [this](bool revision) {
            if (!revision)
                follow();
        });
    }

private:
    using Stamp = std::tuple<qint64, QDateTime, QDateTime>;

    static Stamp stampOf(const QFileInfo& file) {
        return {file.size(), file.lastModified(), file.metadataChangeTime()};
    }

    void follow() {
        gone_ = false;
        if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
            watcher_.removePaths(watched);
        const QFileInfo file(pathText(session_.source()->path));
        file_ = file.isFile() ? file.absoluteFilePath() : QString();
        if (file_.isEmpty())
            return;
        stamp_ = stampOf(file);
        watcher_.addPaths({file_, file.absolutePath()});
        // It may have changed while it was being read.
        if (static_cast<std::size_t>(file.size()) != session_.source()->bytes.size())
            session_.reload();
    }

    void check() {
        const QFileInfo file(file_);
        if (file_.isEmpty())
            return;
        if (!file.isFile()) {
            if (!std::exchange(gone_, true))
                shell_.notify(
                    {.text =
                         Tr::tr("%1 has been deleted or moved. It is shown as it was last read.").arg(file.fileName()),
                     .topic = topicOf(*this)});
            return;
        }
        if (std::exchange(gone_, false))
            shell_.dismiss(topicOf(*this));
        if (watcher_.files().isEmpty())
            watcher_.addPath(file_);
        if (std::exchange(stamp_, stampOf(file)) != stampOf(file))
            session_.reload();
    }

    Shell& shell_;
    Session& session_;
    QFileSystemWatcher watcher_;
    QTimer timer_;
    QString file_;
    Stamp stamp_;
    bool gone_ = false;
};

} // namespace

void installFileWatch(Shell& shell) {
    new FileWatch(shell);
}

} // namespace chunkscope::ui
