#pragma once

// core/pipeline runs the stages in their order: read, clean, measure, chunk, analyze. Start with Pipeline below. What
// it gives is a Result (result.h), which the window, the exports and the scores all work from.

#include "core/base/work.h"
#include "core/models/embedder.h"
#include "core/pipeline/result.h"

#include <memory>

namespace chunkscope {

/// What a Pipeline is handed, since it builds no service of its own.
struct Services {
    /// The recipe's models, with the user's consent. With none, `topic` compares sentences by their words, and a
    /// recipe that masks with a name model is refused.
    std::shared_ptr<const Models> models;
    /// Empty: `readDocument`, in this process.
    std::function<Document(const Source&, const ReadOptions&, const Work&)> read;
};

/// Runs recipes over one source, and keeps each stage's last result: a new size only chunks again, a new rule starts
/// at cleaning, and only new reader options read again. All methods throw Error and Cancelled, after which the
/// pipeline is still sound. One thread at a time; a copy shares what was computed so far and goes its own way.
class Pipeline {
public:
    explicit Pipeline(Source source, Services services = {});
    explicit Pipeline(std::shared_ptr<const Source> source, Services services = {});

    /// For a pipeline that was made before its models were known. What other models made is made again.
    void setModels(std::shared_ptr<const Models> models);

    /// Placed in the extracted text. `applyCorrections` of core/review gives them.
    void setCorrections(std::vector<TextCorrection> corrections);

    /// Reads only.
    std::shared_ptr<const Document> extract(const Recipe& recipe, const Work& work = {});

    /// Reads and cleans only, so that the text can be shown before its chunks are ready.
    Result clean(const Recipe& recipe, const Work& work = {});

    /// All that follows a slider: chunks, findings, statistics and budget.
    Result run(const Recipe& recipe, const Work& work = {});

    /// `run`, and the Inspection.
    Result inspect(const Recipe& recipe, const Work& work = {});

    /// Costs about one more cleaning and tokenizing of the text, and is kept until either changes.
    std::shared_ptr<const CleaningFigures> cleaningFigures(const Recipe& recipe, const Work& work = {});

private:
    struct Structure;
    struct TokenIndex;

    void measure(const Recipe& recipe, const Work& work);
    std::shared_ptr<const std::vector<float>> shiftsFor(const Recipe& recipe, const Work& work);
    void cut(const Recipe& recipe, const Work& work);
    std::shared_ptr<const NameFinder> nameFinderFor(const Recipe& recipe, const Work& work) const;
    Budget budgetFor(const Recipe& recipe, const Work& work);

    /// Each part that is not null was made with this result's recipe.
    Result last_;
    Services services_;
    std::vector<TextCorrection> corrections_;
    /// Kept while another strategy is tried.
    std::shared_ptr<const std::vector<float>> shifts_;
    /// What they were made with: null for shared words, else the model and its input limit and passage prefix.
    std::shared_ptr<const Embedder> shiftsEmbedder_;
    std::size_t shiftsInputLimit_ = 0;
    std::string shiftsPrefix_;
    std::shared_ptr<const Structure> structure_;
    std::shared_ptr<const TokenIndex> index_;
    std::shared_ptr<const TokenIndex> chatIndex_;
    std::shared_ptr<const CleaningFigures> figures_;
};

} // namespace chunkscope
