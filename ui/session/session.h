#pragma once

// The session is all that the window's parts share, and it has no widgets. Start at `Session` below: it holds the shown
// document with its recipe and result, and hands out the project, the corpus, the questions, the endpoint and the
// scores. base/ has what every part of the window uses: background jobs, Qt strings and preferences.

#include "core/pipeline/result.h"
#include "ui/session/base/job.h"
#include "ui/session/chunk_index.h"

#include <QObject>

#include <set>

class QTimer;
class QUndoStack;

namespace chunkscope {
struct Lesson;
class Models;
class Pipeline;
} // namespace chunkscope

namespace chunkscope::ui {

class Corpus;
class Endpoint;
class OpenProject;
class QuestionList;
class Tuning;

/// A request to show another document.
struct Opening {
    /// The file to load, unless `source` is given.
    std::filesystem::path path;
    std::shared_ptr<const Source> source;
    /// None: the recipe's, without the format, encoding and password, which belong to one file.
    std::optional<ReadOptions> read;
    /// It is a new version of the open document: the reader's place and the selection are kept.
    bool revision = false;
};

/// All that the window's parts share: the document, the recipe, what came of them, the selection and the reader's
/// place. Parts talk to it and listen to it, never to each other. GUI thread only; no method waits on work.
/// Offsets are bytes of the cleaned text.
class Session : public QObject {
    Q_OBJECT

public:
    /// Whether a change joins the last one in the undo history, if that has the same label and its gesture goes on.
    enum class Merge { No, Yes };
    enum class Reveal { No, Yes };
    /// Makes a result, off the GUI thread and on several threads at once. `inspect` is true once the controls rest.
    using Runner = std::function<Result(Pipeline&, const Recipe&, bool inspect, const Work&)>;

    explicit Session(Recipe recipe = {}, QObject* parent = nullptr);
    ~Session() override;

    /// The documents that are open together, with their options and review work.
    OpenProject& project() const { return *project_; }
    /// What the recipe makes of each of them.
    Corpus& corpus() const { return *corpus_; }
    QuestionList& questions() const { return *questions_; }
    /// The one factory of models. Every pipeline of the window holds it.
    const std::shared_ptr<Models>& models() const { return models_; }
    /// The user's consent to send text to an embedding server.
    Endpoint& endpoint() const { return *endpoint_; }
    /// How chunks are retrieved, and the questions' scores.
    Tuning& tuning() const { return *tuning_; }

    /// The lesson that is playing; null if there is none.
    const std::shared_ptr<const Lesson>& lesson() const { return lesson_; }
    void setLesson(std::shared_ptr<const Lesson> lesson) { lesson_ = std::move(lesson); }

    /// The open document stays until the new one has been read, and for good if that fails.
    void open(Opening opening);
    /// Goes back at once to a document that was shown before, with the `pipeline()` and the read options of that time.
    void showAgain(const Result& result, const Pipeline& pipeline, const ReadOptions& read);
    /// Reads the open file again.
    void reload();
    /// Null before the first document.
    const std::shared_ptr<const Source>& source() const { return result_.source; }

    /// What the controls show. `result().recipe` is what the picture shows, and may be a step behind.
    const Recipe& recipe() const { return recipe_; }
    /// The one way to change the recipe. `label` names the step for Undo: "size". If `edit` throws an Error or makes
    /// an invalid recipe, nothing changes, `refused` is sent, and the result is false.
    bool change(const QString& label, const std::function<void(Recipe&)>& edit, Merge merge = Merge::No);
    /// `change`, for an option and a value as the command line spells them.
    bool setOption(std::string_view name, const std::string& value, Merge merge = Merge::No);
    /// A drag has begun or ended: the next change is an undo step of its own.
    void endGesture() { ++gesture_; }
    /// Says that the recipe's sizes were chosen for the sample, not by the user. Unless they are changed meanwhile,
    /// they give way to the defaults when the first file or folder is opened.
    void setSizesAreForSample(bool forSample) { sizesAreForSample_ = forSample; }
    /// The recipe as it will be once that has happened.
    Recipe forRealDocuments(Recipe recipe) const;
    /// Other undoable work goes on the same stack.
    QUndoStack& undoStack() { return *undo_; }

    /// A tokenizer is downloaded only after this call; until then `downloadNeeded` is sent in place of a result.
    void allowDownloads(const Recipe& recipe);
    /// Puts something else in the place of Pipeline::run and Pipeline::inspect, and runs again.
    void setRunner(Runner runner);
    /// Runs the recipe again, as after a failure or Cancel.
    void run();

    const Result& result() const { return result_; }
    bool hasText() const { return result_.cleaned != nullptr; }
    /// Whether every part of the result but the inspection is there. The set may still be empty.
    bool hasChunks() const { return result_.set != nullptr; }
    /// Of `result()`. Never null.
    const std::shared_ptr<const FindingIndex>& findings() const { return findings_; }
    /// Of `result()`. Null until the controls have rested.
    const std::shared_ptr<const CleaningFigures>& figures() const { return figures_; }
    /// A pipeline that has already made `result()`, for other recipes on other threads. Needs `hasText`.
    Pipeline pipeline() const;
    /// A function for another thread that gives `result()` with its inspection, as exports need it. Needs `hasChunks`.
    std::function<Result(const Work&)> inspection() const;

    /// The selection follows its place in the text when the chunks change.
    std::optional<std::size_t> selected() const { return selected_; }
    void select(std::size_t chunk, Reveal reveal = Reveal::Yes);
    /// All selected chunks, in order. That is `selected()` alone, except after `selectMany`.
    std::vector<std::size_t> selectedChunks() const;
    std::size_t selectedCount() const { return std::max<std::size_t>(many_.size(), selected_ ? 1 : 0); }
    bool isSelected(std::size_t chunk) const;
    /// Selects these chunks, until the next `select` or until the chunks change. `selected()` becomes `current` if that
    /// is among them, and else the first.
    void selectMany(std::vector<std::size_t> chunks, std::size_t current);
    /// Asks the views to bring a span into sight.
    void reveal(Span span) { emit revealRequested(span); }

    /// The offset at the top of the view. It follows the text through changes of cleaning.
    std::size_t place() const { return place_; }
    void setPlace(std::size_t offset);

    /// Whether anything is still to come, the inspection and the figures included.
    bool busy() const;
    /// Why the last opening or run gave nothing.
    const std::optional<Error>& failure() const { return failure_; }
    /// The request, if it was an opening that failed.
    const std::optional<Opening>& failedOpening() const { return failedOpening_; }
    /// For showing progress, and for Cancel.
    Job& openingJob() { return opening_; }
    Job& chunkingJob() { return chunking_; }

signals:
    void recipeChanged();
    /// The next three are sent in this order, when all of the session is already new.
    void sourceChanged(bool revision);
    /// `result().cleaned` is another object, and `place()` has moved with the text.
    void textChanged();
    void resultChanged();
    void figuresChanged();
    /// Also sent after each new result, since the selected chunk is then another.
    void selectionChanged();
    void placeChanged();
    void revealRequested(chunkscope::Span span);
    void failureChanged();
    void refused(const chunkscope::Error& error);
    void downloadNeeded(const QString& tokenizer);

private:
    class RecipeChange;
    struct Outcome;

    void applyRecipe(Recipe recipe);
    std::optional<std::string> awaitedDownload() const;
    void publish(const Outcome& outcome, bool revision);
    void followText(const Result& before, bool revision);
    void rest();
    void setFailure(std::optional<Error> error, std::optional<Opening> opening = {});

    Recipe recipe_;
    Result result_;
    std::shared_ptr<const FindingIndex> findings_;
    std::shared_ptr<const CleaningFigures> figures_;
    /// The chunking job's own, and a copy of it as it was when it had made `result_`.
    std::shared_ptr<Pipeline> working_;
    std::shared_ptr<const Pipeline> snapshot_;
    Runner runner_;
    /// The recipe of the newest request to the chunking job.
    Recipe requested_;
    std::shared_ptr<const Lesson> lesson_;
    Opening lastOpening_;
    std::set<std::string> allowedDownloads_;

    std::optional<std::size_t> selected_;
    /// In order. Empty unless more than one chunk is selected.
    std::vector<std::size_t> many_;
    std::size_t selectedOffset_ = 0;
    std::size_t place_ = 0;
    std::optional<Error> failure_;
    std::optional<Opening> failedOpening_;

    QUndoStack* undo_;
    int gesture_ = 0;
    bool sizesAreForSample_ = false;
    QTimer* restTimer_;

    Job opening_;
    Job chunking_;
    Job inspecting_;
    Job figuring_;

    // Each of these uses those before it.
    std::shared_ptr<Models> models_;
    std::unique_ptr<Endpoint> endpoint_;
    std::unique_ptr<QuestionList> questions_;
    std::unique_ptr<OpenProject> project_;
    std::unique_ptr<Corpus> corpus_;
    std::unique_ptr<Tuning> tuning_;
};

} // namespace chunkscope::ui
