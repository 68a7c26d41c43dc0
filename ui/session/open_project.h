#pragma once

#include "core/corpus/project/project.h"
#include "ui/session/base/job.h"

class QTimer;

namespace chunkscope::ui {

class Session;

/// The documents that are open together, with their options and review work. There always is one: a file that is
/// opened by itself is an unsaved project of one document. It makes the session's results carry the review work.
/// GUI thread only.
class OpenProject : public QObject {
    Q_OBJECT

public:
    explicit OpenProject(Session& session);

    /// All of it, with the session's recipe and questions. A typed text and the sample are documents without a path.
    Project project() const;
    /// Empty until it is saved.
    const std::filesystem::path& file() const { return file_; }
    /// That of its file, its folder or its one document, without an ending.
    std::string name() const;
    const std::vector<ProjectDocument>& documents() const { return project_.documents; }
    /// Null if there is none.
    const ProjectDocument* find(std::string_view id) const { return project_.find(id); }
    /// The one that the session shows. Null before that has been read.
    const ProjectDocument* current() const { return project_.find(current_); }
    /// The id of the one that was last asked for, which may have failed to open.
    const std::string& wanted() const { return wanted_; }
    /// The session's recipe without what only the shown document has; `recipeFor` gives any document's.
    Recipe sharedRecipe() const;

    /// Opens one of the documents. With a place in its cleaned text, selects and shows the chunk there.
    void show(const std::string& id, std::optional<Span> place = {});
    /// False if the file is none of the documents.
    bool showFile(const std::filesystem::path& file);

    /// Changes the review work or the options of documents, as one step on the undo stack.
    void change(const QString& label, const std::function<void(Project&)>& edit);
    /// The same for the shown document's review work.
    void changeReview(const QString& label, const std::function<void(Review&)>& edit);
    /// What the project keeps of tuning, as `tuningToJson` writes it. Setting it is no step for Undo.
    const std::string& tuning() const { return project_.tuning; }
    void setTuning(std::string json);
    /// Sides A and C of Compare; side B is the session's recipe. Compare pins that recipe as A if it is shown without
    /// one. Setting them is no step for Undo, and does not change the view.
    const PinnedRecipes& pinned() const { return project_.pinned; }
    void setPinned(PinnedRecipes pinned);

    /// Whose verdicts the window gives.
    static std::string reviewer();

    /// Puts another project in its place, and empties the undo stack. `unsaved` is for recovered work. `text` is the
    /// one document, if that has no path.
    void replace(Project project, const std::filesystem::path& file, bool unsaved = false,
                 std::shared_ptr<const Source> text = {});
    /// Keeps the project with its unsaved work while others replace it, until `putBack`. See users_work.h.
    void setAside();
    void putBack();
    bool isSetAside() const { return aside_.has_value(); }
    /// Takes the documents and questions of a `project()` that `refreshDocuments` has changed.
    void refresh(Project project);
    void noteHash(const std::string& id, const std::string& sha256);
    /// `project` was taken from `project()` and written. A document that had no path has got one in it.
    void markSaved(const Project& project, const std::filesystem::path& file);

    /// Whether it differs from its file. Without a file: whether there is review work or metadata.
    bool modified() const;
    /// Also true for questions that are in no file. Those stay when another document is opened.
    bool losesWorkOnClosing() const;

signals:
    /// It is another project. Sent before `changed`.
    void replaced();
    /// The documents, their options or their review work.
    void changed();
    void currentChanged();
    void pinnedChanged();
    /// `modified` or `file` may have changed.
    void touched();
    /// Work that is still in a field must be handed in now.
    void aboutToSave();
    void aboutToSetAside();
    /// Sent after `replaced`.
    void wasPutBack();

private:
    class Change;
    struct Aside {
        Project project;
        std::optional<Project> saved;
        std::filesystem::path file;
        std::shared_ptr<const Source> text;
    };

    void followSource(bool revision);
    void adoptReadOptions(const ReadOptions& expected);
    void open(const ProjectDocument& document, bool revision);
    void goToPlace();
    void publish();

    Session& session_;
    /// Of its recipe only the read options count, and its questions do not.
    Project project_;
    std::optional<Project> saved_;
    std::filesystem::path file_;
    std::string current_;
    std::string wanted_;
    std::optional<Span> place_;
    /// The session's read options when they were last looked at.
    ReadOptions seen_;
    /// The document that has no path.
    std::shared_ptr<const Source> text_;
    /// What the session's runner applies, by the path of the source.
    std::map<std::filesystem::path, Review> running_;
    std::optional<Aside> aside_;
    bool undoable_ = false;
    QTimer* recipeTimer_;
    Job hashing_;
};

} // namespace chunkscope::ui
