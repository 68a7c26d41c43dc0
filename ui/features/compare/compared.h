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

/// A contender's chunks and figures. It keeps what need not be made again while the other side is tuned.
struct Compared {
    std::shared_ptr<const Contender> contender;
    Collection collection;
    /// Null but for another tool's chunks.
    std::shared_ptr<const Alignment> alignment;
    Standing side;

    /// For a job's thread. `tuned` is the recipe being tuned on the documents, and `pipelines` have made it.
    void update(const Collection& tuned, const std::vector<Tunable>& pipelines, const std::vector<Question>& questions,
                const Retrieval& retrieval, const Work& work);

private:
    /// What `collection` was made from.
    std::vector<std::shared_ptr<const void>> origins_;
    Scorer scorer_;
};

} // namespace chunkscope::ui
