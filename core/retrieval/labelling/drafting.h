#pragma once

#include "core/models/chat.h"
#include "core/retrieval/collection.h"

namespace chunkscope {

struct Drafts {
    /// Drafted, and not confirmed. Each has its evidence as its one candidate too.
    std::vector<Question> questions;

    /// How many of the model's drafts were dropped, by the reason.
    struct Dropped {
        std::size_t malformed = 0;
        std::size_t notQuoted = 0;
        std::size_t copiesWording = 0;
        std::size_t refersToText = 0;
        std::size_t repeated = 0;
    };
    Dropped dropped;
};

/// Has a chat model write up to `count` questions, each about one of `samplePassages`. It sends those passages and
/// their headings, and at most three times `count` requests.
///
/// A draft is kept only if its answer is a quote that is really in the passage, and if a user could have asked it: it
/// does not copy the passage's wording, speak of "the text", or repeat another draft or one of `existing`. Passages
/// that hold the evidence of `existing` are passed over, so drafting again goes on to new ones.
///
/// `drafted` is called on this thread with each question that is kept, so Cancel or an Error loses none. Throws an
/// Error, or Cancelled.
Drafts draftQuestions(const Collection& collection, std::size_t count, const Chat& chat,
                      const std::vector<Question>& existing = {}, const Work& work = {},
                      const std::function<void(const Question&)>& drafted = {});

/// "Drafted 18 questions. Dropped 5 more: 3 whose answer is not in the passage, 2 that copy its wording."
std::string summarize(const Drafts& drafts);

} // namespace chunkscope
