#include "core/recipe/options.h"
#include "ui/panels/banner.h"
#include "ui/review/project_writer.h"
#include "ui/review/review_features.h"
#include "ui/state/corpus.h"
#include "ui/state/open_project.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/file_actions.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QEventLoop>
#include <QFileDialog>
#include <QMessageBox>

namespace chunkscope::ui {

namespace {

namespace fs = std::filesystem;
using Menu = Workbench::Menu;
/// When a file was last written; none if it is not there.
using Stamp = std::optional<fs::file_time_type>;

Stamp stampOf(const fs::path& file) {
    std::error_code error;
    const fs::file_time_type time = fs::last_write_time(file, error);
    return error ? Stamp() : time;
}

/// Of notices that hold only for the open project.
constexpr const char* projectTopic = "project";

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
    explicit ProjectActions(Workbench& bench)
        : QObject(&bench.window()), bench_(bench), state_(bench.state()), project_(OpenProject::of(state_)) {
        bench.addAction(Menu::File, 110, "Open &Folder…", "Opens every document under a folder, as one project.",
                        QKeySequence("Ctrl+Shift+O"), [this] {
                            chooseFolder(bench_.window(), "Open Folder",
                                         [this](const fs::path& folder) { bench_.open(folder); });
                        });
        rescan_ = bench.addAction(Menu::File, 160, "Rescan Fol&der", "Looks for new, changed and renamed files.",
                                  QKeySequence("Shift+F5"), [this] { rescan(); });
        save_ = bench.addAction(Menu::File, 200, "Sa&ve Project",
                                "Saves the list of documents, the recipe, the questions and the review work.",
                                QKeySequence::Save, [this] { project_.file().empty() ? saveAs() : saveInPlace(); });
        saveAs_ = bench.addAction(Menu::File, 210, "Save Project &As…", "Saves the project under another name.",
                                  QKeySequence("Ctrl+Shift+S"), [this] { saveAs(); });
        bench.addOpener([this](const fs::path& path) { return open(path); });
        bench.addVeto([this] { return mayLeave(std::exchange(closing_, false)); });
        bench.window().installEventFilter(this);
        bench.showProgressOf(loading_, "Listing documents");
        bench.showProgressOf(saving_, "Saving");
        for (Job* job : {&loading_, &saving_})
            connect(job, &Job::failed, this, [this](const Error& error) { bench_.notify(noticeOf(error)); });
        connect(&project_, &OpenProject::replaced, this, [this] {
            stamp_.reset();
            bench_.dismiss(projectTopic);
        });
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
        if (!state_.source())
            return;
        QString title = qs(state_.source()->name);
        if (!project_.file().empty() || project_.documents().size() > 1)
            title += " – " + name();
        // "[*]" would be taken for the place of the mark of unsaved work.
        bench_.window().setWindowTitle(title.replace("[*]", "[*][*]") + "[*] – Chunkscope");
        bench_.window().setWindowModified(project_.modified());
    }

    QString name() const { return qs(project_.name()); }

    bool open(const fs::path& path) {
        std::error_code ignored;
        const bool isFolder = fs::is_directory(path, ignored);
        if (!isFolder && !isProjectFile(path))
            return (project_.documents().size() > 1 || project_.modified() || !project_.file().empty()) &&
                   project_.showFile(path);

        // Before the first document, the state's recipe is what the command line asked for.
        const bool launching = !state_.source() && project_.documents().empty();
        Recipe recipe = project_.sharedRecipe();
        if (!launching)
            recipe.read.format = recipe.read.encoding = recipe.read.password = "";
        loading_.start([this, path, isFolder, launching, recipe](const Work& work) {
            const Stamp stamp = stampOf(path);
            Project project = isFolder ? projectOf(path, recipe, work) : loadProject(path);
            if (!isFolder)
                refreshStored(project, work);
            if (project.documents.empty())
                throw Error(ErrorCode::Io, "There is no document in it.", "Choose another folder.", path.string());
            const Recipe asked = launching ? withSettings(project.recipe, settingsOf(recipe)) : project.recipe;
            return [this, project, asked, file = isFolder ? fs::path() : path, stamp] {
                enter(project, asked, file, stamp);
            };
        });
        return true;
    }

    /// A project whose folder has gone still opens, so that its work can be seen.
    static void refreshStored(Project& project, const Work& work) {
        if (std::error_code ignored; fs::is_directory(project.folder, ignored))
            refreshDocuments(project, work);
    }

    void enter(Project project, const Recipe& recipe, const fs::path& file, Stamp stamp) {
        const bool again = !file.empty() && fs::absolute(file).lexically_normal() == project_.file();
        const bool unsaved = project_.modified();
        if (!mayLeave(true))
            return;
        // The answer was Save, so what was read a moment ago is no longer what the file holds.
        if (again && unsaved && !project_.modified())
            return;
        const Project stored = project;
        project.recipe = recipe;
        project_.replace(std::move(project), file);
        stamp_ = stamp;
        if (!file.empty())
            project_.markSaved(stored, file);
        rememberRecent(file.empty() ? stored.folder : file);
        if (file.empty())
            offerProjectIn(stored.folder);
    }

    /// Who opens a folder again may be looking for the work that they saved in it.
    void offerProjectIn(const fs::path& folder) {
        const QFileInfoList files =
            QDir(pathText(folder)).entryInfoList({'*' + qs(projectEnding)}, QDir::Files, QDir::Time);
        if (files.isEmpty())
            return;
        const auto openIt = [this, path = toPath(files.front().filePath())](const QString&) { bench_.open(path); };
        bench_.notify(
            {.text = "This folder holds the project " + files.front().fileName() + ", whose work is not shown here.",
             .topic = projectTopic,
             .actions = {{"Open Project", openIt}}});
    }

    void rescan() {
        loading_.start([this, before = project_.project()](const Work& work) {
            Project after = before;
            refreshDocuments(after, work);
            return [this, before, after] {
                if (project_.project() != before)
                    return rescan();
                project_.refresh(after);
                Corpus::of(state_).checkFiles();
                bench_.say("The project has " + number(after.documents.size(), "document") + '.');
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
        chooseFileToSave(bench_.window(), "Save Project", "Projects (*.chunkscope)", suggestedFile(),
                         [this](const fs::path& file) { save(file); });
    }

    void saveInPlace() {
        const Stamp now = stampOf(project_.file());
        if (saving_.busy() || !stamp_ || !now || now == stamp_)
            return save(project_.file());
        bench_.notify({.text = "Not saved: another window or program has changed " +
                               pathText(project_.file().filename()) + " since it was opened.",
                       .isError = true,
                       .topic = projectTopic,
                       .actions = {{"Save As", [this](const QString&) { saveAs(); }},
                                   {"Replace It", [this](const QString&) { save(project_.file()); }}}});
    }

    void save(fs::path file) {
        // A note that is being typed is part of the work.
        emit project_.aboutToSave();
        if (!isProjectFile(file)) {
            file += projectEnding;
            if (std::error_code ignored; fs::exists(file, ignored))
                return bench_.notify(noticeOf({ErrorCode::Io, "There already is such a project.",
                                               "To replace it, give its whole name.", file.string()}));
        }
        saving_.queue([this, file, write = projectWriter(state_, file)](const Work& work) {
            const Project saved = write(work);
            return [this, file, saved, stamp = stampOf(file)] {
                stamp_ = stamp;
                project_.markSaved(saved, file);
                rememberRecent(file);
                bench_.say("Saved " + pathText(file.filename()) + '.');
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
        QMessageBox box(QMessageBox::NoIcon, "Unsaved Work", "Save the work on " + name() + " as a project?",
                        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &bench_.window());
        box.setTextFormat(Qt::PlainText);
        if (!project_.file().empty())
            box.setText("Save the changes to " + name() + '?');
        box.setInformativeText(
            "Without that, the verdicts, notes, cuts, questions and settings that are not yet saved are lost.");
        if (const int answer = box.exec(); answer != QMessageBox::Save)
            return answer == QMessageBox::Discard;

        if (project_.file().empty()) {
            QFileDialog dialog(&bench_.window(), "Save Project", suggestedFile(), "Projects (*.chunkscope)");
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

    Workbench& bench_;
    State& state_;
    OpenProject& project_;
    QAction* rescan_;
    QAction* save_;
    QAction* saveAs_;
    bool closing_ = false;
    /// Of the project's file, as this window last read or wrote it.
    Stamp stamp_;
    Job loading_;
    Job saving_;
};

} // namespace

void installProjectActions(Workbench& bench) {
    new ProjectActions(bench);
}

} // namespace chunkscope::ui
