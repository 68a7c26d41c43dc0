#pragma once

#include "core/clean/clean.h"
#include "core/retrieval/questions/questions.h"

namespace chunkscope {

/// A document in which evidence may lie.
struct EvidenceSource {
    std::string_view docId;
    const Document& extracted;
    const Cleaned& cleaned;
};

/// Where one passage of a question's evidence is.
struct EvidencePlace {
    enum class State {
        Found,
        Ambiguous, ///< it has no span and occurs more than once; the first is taken
        Removed,   ///< cleaning took all of it, so that it counts as never retrieved
        Missing,   ///< it is in no text, and in no score
        Elsewhere, ///< its `doc_id` names none of the documents; it is in no score
    };

    State state = State::Missing;
    std::size_t document = 0;
    /// In the cleaned text, trimmed. Empty unless it is Found or Ambiguous.
    Span span;
    /// For one that was Removed: the code points that it had, and where it is in the extracted text.
    std::size_t removed = 0;
    Span source;
    /// Which of the question's `answers()` it belongs to.
    std::size_t answer = 0;

    bool counts() const { return state <= State::Removed; }
};

/// For each question, the passages of all its answers in turn.
using Evidence = std::vector<std::vector<EvidencePlace>>;

/// A span is believed where the text there agrees with the quote. Otherwise the quote is searched for, in the extracted
/// and the cleaned text, exactly and then by its letters and digits, and the copy nearest to the span is taken.
Evidence locateEvidence(const std::vector<Question>& questions, const std::vector<EvidenceSource>& documents,
                        const Work& work = {});

/// Where a span of the cleaned text came from in the extracted text.
CharRange sourceRangeOf(const EvidenceSource& document, Span span);

/// A question whose evidence is a span of the cleaned text that is not blank. It quotes the cleaned text, so it holds
/// nothing that was masked.
Question pinnedPassage(const EvidenceSource& document, Span span);

/// A sentence on a passage that is not simply Found, with the next step. `index` is its place in the question's list.
std::string explain(const EvidencePlace& passage, const Question& question, std::size_t index);

} // namespace chunkscope
