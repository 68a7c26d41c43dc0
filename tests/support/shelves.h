#pragma once

#include "core/retrieval/questions/questions.h"

namespace chunkscope::test {

/// Paragraphs of three sentences, each about a shelf of its own.
inline std::string shelves(int count) {
    std::string text;
    for (int i = 0; i < count; ++i)
        text += "Shelf s" + std::to_string(i) + " holds saws. They are oiled every week by the desk. Its key is k" +
                std::to_string(i) + ".\n\n";
    return text;
}

/// Each has a word of a paragraph's first sentence and is answered by its last, so that small chunks miss the answer.
inline std::vector<Question> shelfQuestions(int count) {
    std::vector<Question> questions;
    questions.reserve(count);
    for (int i = 0; i < count; ++i)
        questions.push_back({"What opens s" + std::to_string(i) + "?", {"Its key is k" + std::to_string(i) + "."}});
    return questions;
}

} // namespace chunkscope::test
