#pragma once

#include "core/retrieval/scores/comparison.h"

#include <QString>

namespace chunkscope::ui {

/// What one side of Compare shows: a pinned recipe, another tool's chunks, or with neither the recipe being tuned.
struct Contender {
    std::optional<Recipe> recipe;
    std::vector<ForeignChunk> chunks;
    /// The file that it came from, if any.
    QString name;
};

/// Throws an Error if the recipe's tokenizer would have to be downloaded, which Compare never does by itself.
void requireTokenizer(const Recipe& recipe);

/// A contender's chunks and figures. It keeps what need not be made again while another side is tuned.
struct Compared {
    std::shared_ptr<const Contender> contender;
    Collection collection;
    /// Null but for another tool's chunks.
    std::shared_ptr<const Alignment> alignment;
    Standing side;

    /// For a job's thread. `tuned` is the recipe being tuned on the documents, and `pipelines` have made it. All sides
    /// are searched in the same way, and have no recall if `retrieval` is null. Unless `exact`, no model runs and the
    /// scores may be estimates or missing.
    void update(const Collection& tuned, const std::vector<Tunable>& pipelines, const std::vector<Question>& questions,
                const Retrieval* retrieval, bool exact, const Work& work);
    /// Whether an exact update would change nothing.
    bool isExact = true;

private:
    /// What `collection` was made from.
    std::vector<std::shared_ptr<const void>> origins_;
    Scorer scorer_;
};

} // namespace chunkscope::ui
