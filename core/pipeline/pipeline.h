#pragma once

#include "core/base/work.h"
#include "core/models/embedder.h"
#include "core/pipeline/result.h"

#include <memory>

namespace chunkscope {

/// Runs recipes over one source, and keeps each stage's last result: a new size only chunks again, a new rule starts
/// at cleaning, and only new reader options read again. All methods throw Error and Cancelled, after which the
/// pipeline is still sound. One thread at a time; a copy shares what was computed so far and goes its own way.
class Pipeline {
public:
    explicit Pipeline(Source source);
    explicit Pipeline(std::shared_ptr<const Source> source);

    /// Lets `topic` compare sentences by their embeddings. Null, as at first, compares them by shared words.
    void setEmbedder(std::shared_ptr<const Embedder> embedder);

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
    Budget budgetFor(const Recipe& recipe, const Work& work);

    /// Each part that is not null was made with this result's recipe.
    Result last_;
    std::shared_ptr<const Embedder> embedder_;
    /// Kept while another strategy is tried.
    std::shared_ptr<const std::vector<float>> shifts_;
    std::size_t shiftsInputLimit_ = 0;
    std::shared_ptr<const Structure> structure_;
    std::shared_ptr<const TokenIndex> chatIndex_;
    std::shared_ptr<const CleaningFigures> figures_;
};

} // namespace chunkscope
