#include "ui/features/documents/documents.h"

#include "core/corpus/project/input.h"
#include "core/recipe/options.h"
#include "ui/features/documents/project_writer.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"

#include <QAction>
#include <QEventLoop>
#include <QFileDialog>
#include <QMessageBox>

namespace chunkscope::ui {

namespace {

namespace fs = std::filesystem;
/// When a file was last written; none if it is not there.
using Stamp = std::optional<fs::file_time_type>;

Stamp stampOf(const fs::path& file) {
    std::error_code error;
    const fs::file_time_type time = fs::last_write_time(file, error);
    return error ? Stamp() : time;
}

/// The options in which a recipe differs from the default one.
Settings settingsOf(const Recipe& recipe) {
    Settings settings;
    for (const Option& option : allOptions())
        if (option.get(recipe) != option.get({}))
            settings.emplace_back(option.name, option.get(recipe));
    return settings;
}

class ProjectActions : public QObject {
public:
    explicit ProjectActions(Shell& shell)
        : QObject(&shell), shell_(shell), session_(shell.session()), project_(session_.project()) {
        shell.menus().add(
            Menu::File, 110, Tr::tr("Open &Folder…"), Tr::tr("Opens every document under a folder, as one project."),
            QKeySequence("Ctrl+Shift+O"), [this] {
                chooseFolder(shell_, Tr::tr("Open Folder"), [this](const fs::path& folder) { shell_.open(folder); });
            });
        rescan_ = shell.menus().add(Menu::File, 160, Tr::tr("Rescan Fol&der"),
                                    Tr::tr("Looks for new, changed and renamed files."), QKeySequence("Shift+F5"),
                                    [this] { rescan(); });
        save_ = shell.menus().add(Menu::File, 200, Tr::tr("Sa&ve Project"),
                                  Tr::tr("Saves the list of documents, the recipe, the questions and the review work."),
                                  QKeySequence::Save, [this] { project_.file().empty() ? saveAs() : saveInPlace(); });
        saveAs_ = shell.menus().add(Menu::File, 210, Tr::tr("Save Pro&ject As…"),
                                    Tr::tr("Saves the project under another name."), QKeySequence("Ctrl+Shift+S"),
                                    [this] { saveAs(); });
        shell.addOpener([this](const fs::path& path) { return open(path); });
        shell.addVeto([this] { return mayLeave(std::exchange(closing_, false)); });
        shell.installEventFilter(this);
        shell.showProgressOf(loading_, Tr::tr("Listing documents"));
        shell.showProgressOf(saving_, Tr::tr("Saving"));
        shell.showFailuresOf(loading_);
        shell.showFailuresOf(saving_);
        connect(&project_, &OpenProject::replaced, this, [this] { stamp_.reset(); });
        connect(&project_, &OpenProject::aboutToSetAside, this, [this] {
            loading_.cancel();
            awaitSaving();
            stampSetAside_ = stamp_;
        });
        connect(&project_, &OpenProject::wasPutBack, this, [this] { stamp_ = stampSetAside_; });
        connect(&session_, &Session::sourceChanged, this, &ProjectActions::sayIfOwnFile);
        connect(&project_, &OpenProject::touched, this, &ProjectActions::show);
        show();
    }

    bool eventFilter(QObject*, QEvent* event) override {
        closing_ = closing_ || event->type() == QEvent::Close;
        return false;
    }

private:
    void show() {
        const bool any = !project_.documents().empty();
        save_->setEnabled(any);
        saveAs_->setEnabled(any);
        rescan_->setEnabled(any && !project_.documents().front().path.empty());
        if (!session_.source())
            return;
        QString title = qs(session_.source()->name);
        if (!project_.file().empty() || project_.documents().size() > 1)
            title += " – " + name();
        // "[*]" would be taken for the place of the mark of unsaved work.
        shell_.setWindowTitle(title.replace("[*]", "[*][*]") + "[*] – Chunkscope");
        shell_.setWindowModified(project_.modified());
    }

    QString name() const { return qs(project_.name()); }

    bool open(const fs::path& path) {
        const Input::Kind kind = inputKindOf(path);
        if (kind == Input::Kind::File)
            return (project_.documents().size() > 1 || project_.modified() || !project_.file().empty()) &&
                   project_.showFile(path);

        // Before the first document, the session's recipe is what the command line asked for.
        const bool launching = !session_.source() && project_.documents().empty();
        Recipe recipe = session_.forRealDocuments(project_.sharedRecipe());
        if (!launching)
            recipe.read.format = recipe.read.encoding = recipe.read.password = "";
        loading_.start([this, path, kind, launching, recipe](const Work& work) {
            const Stamp stamp = stampOf(path);
            const Input input = openEvenIfFolderIsGone(path, kind, recipe, work);
            if (input.project.documents.empty())
                throw makeError(ErrorCode::Io,
                                Tr::tr("There is no document in it. %1").arg(qs(input.notice())).trimmed(),
                                Tr::tr("Choose another folder."), path);
            const Recipe& stored = input.project.recipe;
            const Recipe asked = launching ? withSettings(stored, settingsOf(recipe)) : stored;
            return [this, input, asked, stamp] { enter(input, asked, stamp); };
        });
        return true;
    }

    /// A project whose folder has gone still opens, so that its work can be seen.
    static Input openEvenIfFolderIsGone(const fs::path& path, Input::Kind kind, const Recipe& recipe,
                                        const Work& work) {
        if (kind == Input::Kind::Project) {
            Project project = loadProject(path);
            if (std::error_code ignored; !fs::is_directory(project.folder, ignored))
                return {kind, path, std::move(project)};
        }
        return openInput(path, recipe, work);
    }

    void enter(const Input& input, const Recipe& recipe, Stamp stamp) {
        const fs::path file = input.kind == Input::Kind::Project ? input.path : fs::path();
        const bool again = !file.empty() && fs::absolute(file).lexically_normal() == project_.file();
        const bool unsaved = project_.modified();
        if (!mayLeave(true))
            return;
        // The answer was Save, so what was read a moment ago is no longer what the file holds.
        if (again && unsaved && !project_.modified())
            return;
        const Project& stored = input.project;
        Project project = stored;
        project.recipe = recipe;
        if (file.empty())
            project.pinned = project_.pinned();
        if (input.kind == Input::Kind::Folder)
            shell_.views().showView(documentsView);
        project_.replace(std::move(project), file);
        stamp_ = stamp;
        if (!file.empty())
            project_.markSaved(stored, file);
        rememberRecent(file.empty() ? stored.folder : file);
        sayWhatIsLeftOut(input);
    }

    void sayWhatIsLeftOut(Input input) {
        // Nobody takes the open project's own file for a document.
        std::erase_if(input.ownFiles, [&](const OwnFile& own) {
            std::error_code ignored;
            return fs::equivalent(input.project.folder / own.docId, input.path, ignored);
        });
        Notice notice{.text = qs(input.notice()), .about = Notice::About::Project};

        // Who opens a folder again may be looking for the work that they saved in it.
        const QFileInfoList projects =
            QDir(pathText(input.path)).entryInfoList({'*' + qs(projectEnding)}, QDir::Files, QDir::Time);
        if (input.kind == Input::Kind::Folder && !projects.isEmpty()) {
            notice.text = Tr::tr("This folder holds the project %1, whose work is not shown here. %2")
                              .arg(projects.front().fileName(), notice.text)
                              .trimmed();
            notice.actions = {{Tr::tr("Open Project"), [this, path = toPath(projects.front().filePath())](
                                                           const QString&) { shell_.open(path); }}};
        }
        if (!notice.text.isEmpty())
            shell_.notify(std::move(notice));
    }

    /// A recipe or a question file that is opened by itself is shown as text, which is seldom what was meant.
    void sayIfOwnFile(bool revision) {
        if (revision || project_.documents().size() != 1 || !project_.file().empty() || session_.source()->path.empty())
            return;
        identifying_.start([this, source = session_.source()](const Work& work) {
            return [this, source, notice = openInput(source->path, {}, work).notice()] {
                if (!notice.empty() && source == session_.source())
                    shell_.notify({.text = qs(notice)});
            };
        });
    }

    void rescan() {
        loading_.start([this, before = project_.project()](const Work& work) {
            Project after = before;
            const std::vector<OwnFile> ownFiles = refreshDocuments(after, work);
            return [this, before, after, ownFiles] {
                if (project_.project() != before)
                    return rescan();
                project_.refresh(after);
                sayWhatIsLeftOut({Input::Kind::Project, project_.file(), after, ownFiles});
                session_.corpus().checkFiles();
                shell_.say(Tr::tr("The project has %Ln document(s).", nullptr, after.documents.size()));
            };
        });
    }

    QString suggestedFile() const {
        const Project project = project_.project();
        if (!project_.file().empty())
            return pathText(project_.file());
        return pathText(project.folder / (project_.name() + std::string(projectEnding)));
    }

    void saveAs() {
        chooseFileToSave(shell_, Tr::tr("Save Project"), Tr::tr("Projects (*.chunkscope)"), suggestedFile(),
                         [this](const fs::path& file) { save(file); });
    }

    void saveInPlace() {
        const Stamp now = stampOf(project_.file());
        if (saving_.busy() || !stamp_ || !now || now == stamp_)
            return save(project_.file());
        shell_.notify({.text = Tr::tr("Not saved: another window or program has changed %1 since it was opened.")
                                   .arg(pathText(project_.file().filename())),
                       .isError = true,
                       .topic = topicOf(saving_),
                       .actions = {{Tr::tr("Save As"), [this](const QString&) { saveAs(); }},
                                   {Tr::tr("Replace It"), [this](const QString&) { save(project_.file()); }}},
                       .about = Notice::About::Project});
    }

    void save(fs::path file) {
        // A note that is being typed is part of the work.
        emit project_.aboutToSave();
        if (!isProjectFile(file)) {
            file += projectEnding;
            if (std::error_code ignored; fs::exists(file, ignored))
                return shell_.notify(noticeOf(makeError(ErrorCode::Io, Tr::tr("There already is such a project."),
                                                        Tr::tr("To replace it, give its whole name."), file),
                                              topicOf(saving_)));
        }
        saving_.queue([this, file, write = projectWriter(session_, file)](const Work& work) {
            const Project saved = write(work);
            return [this, file, saved, stamp = stampOf(file)] {
                stamp_ = stamp;
                project_.markSaved(saved, file);
                rememberRecent(file);
                shell_.say(Tr::tr("Saved %1.").arg(pathText(file.filename())));
            };
        });
    }

    void awaitSaving() {
        QEventLoop loop;
        connect(&saving_, &Job::busyChanged, &loop, &QEventLoop::quit);
        while (saving_.busy())
            loop.exec(QEventLoop::ExcludeUserInputEvents);
    }

    /// `wholly`: the questions go too.
    bool mayLeave(bool wholly) {
        emit project_.aboutToSave();
        awaitSaving();
        if (!(wholly ? project_.losesWorkOnClosing() : project_.modified()))
            return true;
        QMessageBox box(QMessageBox::NoIcon, Tr::tr("Unsaved Work"),
                        Tr::tr("Save the work on %1 as a project?").arg(name()),
                        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &shell_);
        box.setTextFormat(Qt::PlainText);
        if (!project_.file().empty())
            box.setText(Tr::tr("Save the changes to %1?").arg(name()));
        box.setInformativeText(
            Tr::tr("Without that, the verdicts, notes, cuts, questions and settings that are not yet saved are lost."));
        if (const int answer = box.exec(); answer != QMessageBox::Save)
            return answer == QMessageBox::Discard;

        if (project_.file().empty()) {
            QFileDialog dialog(&shell_, Tr::tr("Save Project"), suggestedFile(), Tr::tr("Projects (*.chunkscope)"));
            dialog.setAcceptMode(QFileDialog::AcceptSave);
            dialog.setDefaultSuffix(qs(projectEnding));
            if (dialog.exec() != QDialog::Accepted)
                return false;
            save(toPath(dialog.selectedFiles().front()));
        } else {
            saveInPlace();
        }
        awaitSaving();
        return !project_.losesWorkOnClosing();
    }

    Shell& shell_;
    Session& session_;
    OpenProject& project_;
    QAction* rescan_;
    QAction* save_;
    QAction* saveAs_;
    bool closing_ = false;
    /// Of the project's file, as this window last read or wrote it.
    Stamp stamp_;
    Stamp stampSetAside_;
    Job loading_;
    Job saving_;
    Job identifying_;
};

} // namespace

void installProjectActions(Shell& shell) {
    new ProjectActions(shell);
}

} // namespace chunkscope::ui
