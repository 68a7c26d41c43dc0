#include "ui/window/file_watch.h"

#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/workbench.h"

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
    explicit FileWatch(Workbench& bench) : QObject(&bench.window()), state_(bench.state()) {
        timer_.setSingleShot(true);
        timer_.setInterval(settleMilliseconds);
        connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] { timer_.start(); });
        connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
            if (!timer_.isActive())
                timer_.start();
        });
        connect(&timer_, &QTimer::timeout, this, &FileWatch::check);
        connect(&state_, &State::sourceChanged, this, [this](bool revision) {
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
        if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
            watcher_.removePaths(watched);
        const QFileInfo file(pathText(state_.source()->path));
        file_ = file.isFile() ? file.absoluteFilePath() : QString();
        if (file_.isEmpty())
            return;
        stamp_ = stampOf(file);
        watcher_.addPaths({file_, file.absolutePath()});
        // It may have changed while it was being read.
        if (static_cast<std::size_t>(file.size()) != state_.source()->bytes.size())
            state_.reload();
    }

    void check() {
        const QFileInfo file(file_);
        if (!file.isFile())
            return;
        if (watcher_.files().isEmpty())
            watcher_.addPath(file_);
        if (std::exchange(stamp_, stampOf(file)) != stampOf(file))
            state_.reload();
    }

    State& state_;
    QFileSystemWatcher watcher_;
    QTimer timer_;
    QString file_;
    Stamp stamp_;
};

} // namespace

void installFileWatch(Workbench& bench) {
    new FileWatch(bench);
}

} // namespace chunkscope::ui
