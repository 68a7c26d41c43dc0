#pragma once

#include "core/review/reviewed.h"

// How far a review has come. A stale verdict does not count, and neither does a note by itself.
namespace chunkscope {
struct ProjectDocument;
}

namespace chunkscope::ui {

class Session;

/// The gravest judgement of the chunk as it is now, by one author or by anyone.
Judgement currentJudgement(const AppliedReview& review, std::size_t chunk, std::optional<std::string_view> author = {});

/// Numbers of chunks.
struct Tally {
    std::size_t chunks = 0;
    std::size_t accepted = 0;
    std::size_t flagged = 0;
    std::size_t excluded = 0;
    /// Of those, the ones that the present reviewer has judged.
    std::size_t yours = 0;

    std::size_t judged() const { return accepted + flagged + excluded; }
    /// Adds a document. Its review may be null.
    void add(std::size_t documentChunks, const AppliedReview* review);
};

/// Of all documents that have been read and are not left out.
Tally tallyOfProject(const Session& session);

/// The first chunk from `from` on that the present reviewer has not judged. The search goes round the document's end.
std::optional<std::size_t> firstUnjudged(const Result& result, std::size_t from);

/// The next document after the shown one that has such a chunk, going round; null if there is none.
const ProjectDocument* nextUnjudgedDocument(const Session& session);

} // namespace chunkscope::ui
