#include "ui/features/documents/documents.h"

#include "ui/features/documents/project_writer.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"

#include <QAction>
#include <QDateTime>
#include <QDir>
#include <QLockFile>
#include <QTimer>
#include <QUuid>
#include <QWidget>

namespace chunkscope::ui {

namespace {

namespace fs = std::filesystem;

/// How much work a kill can cost.
constexpr int copyMilliseconds = 300;
constexpr const char* copyName = "work.chunkscope";
/// Holds the path of the project's own file, if it has one.
constexpr const char* originName = "origin";
/// Holds what the window called the project.
constexpr const char* titleName = "title";

/// A folder for one window's copy. It is locked while that window lives, so one whose lock is free was left behind.
struct Locker {
    explicit Locker(const fs::path& path) : folder(path), lock(pathText(path) + ".lock") { lock.setStaleLockTime(0); }

    fs::path copy() const { return folder / copyName; }

    void empty() const {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }

    fs::path folder;
    QLockFile lock;
};

class Recovery : public QObject {
public:
    Recovery(Shell& shell, const fs::path& folder)
        : QObject(&shell), shell_(shell), project_(shell.session().project()),
          root_(fs::absolute(folder).lexically_normal()),
          own_(root_ / QUuid::createUuid().toString(QUuid::Id128).toStdString()) {
        timer_.setSingleShot(true);
        timer_.setInterval(copyMilliseconds);
        connect(&timer_, &QTimer::timeout, this, &Recovery::keepCopy);
        connect(&project_, &OpenProject::aboutToSetAside, this, &Recovery::keepCopy);
        connect(&project_, &OpenProject::touched, this, [this] {
            if (!timer_.isActive())
                timer_.start();
        });
        connect(job_.get(), &Job::failed, this, [this](const Error& error) {
            if (!std::exchange(warned_, true))
                shell_.notify(
                    {.text = Tr::tr("No copy of unsaved work can be kept, so save often. %1").arg(qs(error.what())),
                     .isError = true,
                     .about = Notice::About::Program});
        });
        shell.addBusyCheck([this] { return timer_.isActive(); });
        action_ = shell.menus().add(Menu::File, 220, Tr::tr("Recover &Unsaved Work"),
                                    Tr::tr("Offers the work of a window that did not close properly."), {},
                                    [this] { offer(); });
        // Taking and freeing a lock removes it if a killed window has left it.
        for (const QFileInfo& lock : QDir(pathText(root_)).entryInfoList({"*.lock"}))
            Locker(root_ / toPath(lock.completeBaseName())).lock.tryLock();
        offer();
    }

    ~Recovery() override {
        job_.reset();
        // Unless an exception ends the program, the user has been asked about the work.
        if (std::uncaught_exceptions() > 0)
            return;
        own_.empty();
        if (recovered_)
            recovered_->empty();
    }

private:
    void keepCopy() {
        // The copy stays that of the user's own work.
        if (project_.isSetAside())
            return;
        if (!project_.losesWorkOnClosing()) {
            if (std::exchange(kept_, std::nullopt))
                job_->queue([this](const Work&) -> Job::Finish {
                    own_.empty();
                    return nullptr;
                });
            return;
        }
        Kept now{project_.project(), project_.file(), shell_.session().source()};
        if (kept_ == now)
            return;
        kept_ = now;
        std::error_code ignored;
        fs::create_directories(own_.folder, ignored);
        fs::permissions(root_, fs::perms::owner_all, ignored);
        if (!own_.lock.isLocked())
            own_.lock.tryLock();
        job_->queue([this, origin = now.file, title = project_.name(),
                     write = projectWriter(shell_.session(), own_.copy())](const Work& work) {
            std::error_code unknown;
            fs::create_directories(own_.folder, unknown);
            writeFile(own_.folder / originName, origin.string());
            writeFile(own_.folder / titleName, title);
            const Project saved = write(work);
            // The rest are earlier versions of a typed text.
            const std::set<fs::path> needed{own_.copy(), namesFile(own_.copy()), own_.folder / originName,
                                            own_.folder / titleName, saved.documents.front().path};
            for (const auto& entry : fs::directory_iterator(own_.folder, unknown))
                if (!needed.contains(entry.path()))
                    fs::remove(entry.path(), unknown);
            // What was recovered is now safe in this window's own copy.
            return [this] {
                if (const auto old = std::exchange(recovered_, nullptr))
                    old->empty();
            };
        });
    }

    /// The newest copy that no living window holds.
    std::shared_ptr<Locker> leftBehind() const {
        for (const QString& name : QDir(pathText(root_)).entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
            auto locker = std::make_shared<Locker>(root_ / toPath(name));
            if (std::error_code ignored; fs::exists(locker->copy(), ignored) && locker->lock.tryLock())
                return locker;
        }
        return nullptr;
    }

    void offer() {
        offered_ = nullptr;
        offered_ = leftBehind();
        action_->setVisible(offered_ != nullptr);
        if (!offered_)
            return;
        const QString when = QFileInfo(pathText(offered_->copy())).lastModified().toString("yyyy-MM-dd HH:mm");
        QFile titleFile(pathText(offered_->folder / titleName));
        const QString title = titleFile.open(QFile::ReadOnly) ? titleFile.readAll() : Tr::tr("a project");
        const auto discard = [this](const QString&) {
            offered_->empty();
            offer();
        };
        shell_.notify(
            {.text = Tr::tr("Chunkscope did not close properly, and has kept your unsaved work on %1 from %2.")
                         .arg(title, when),
             .actions = {{Tr::tr("Restore"),
                          [this](const QString&) { shell_.attempt(topicOf(*this), [this] { restore(); }); }},
                         {Tr::tr("Discard"), discard}},
             .about = Notice::About::Program});
    }

    void restore() {
        Project project = loadProject(offered_->copy());
        const fs::path origin = readFile(offered_->folder / originName);
        if (!shell_.mayReplaceDocument())
            return;
        std::shared_ptr<const Source> text;
        if (project.folder == offered_->folder && project.documents.size() == 1) {
            ProjectDocument& document = project.documents.front();
            text = std::make_shared<Source>(Source{document.id, readFile(document.path)});
            project.folder = document.path = "";
        }
        recovered_ = std::exchange(offered_, nullptr);
        kept_.reset();
        project_.replace(std::move(project), origin, true, text);
        action_->setVisible(leftBehind() != nullptr);
        shell_.say(Tr::tr("Restored the unsaved work. Save it to keep it."));
    }

    struct Kept {
        Project project;
        fs::path file;
        std::shared_ptr<const Source> source;

        friend bool operator==(const Kept&, const Kept&) = default;
    };

    Shell& shell_;
    OpenProject& project_;
    fs::path root_;
    Locker own_;
    std::shared_ptr<Locker> offered_;
    std::shared_ptr<Locker> recovered_;
    std::optional<Kept> kept_;
    QAction* action_;
    bool warned_ = false;
    QTimer timer_;
    std::unique_ptr<Job> job_ = std::make_unique<Job>();
};

} // namespace

void installRecovery(Shell& shell, const fs::path& folder) {
    new Recovery(shell, folder);
}

} // namespace chunkscope::ui
