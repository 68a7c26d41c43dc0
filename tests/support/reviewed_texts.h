#pragma once

#include "core/export/records.h"
#include "core/recipe/options.h"
#include "core/review/reviewed.h"

#include <random>

// Texts with known chunks, and ways to give verdicts on them, for the tests of reviews and of projects.
namespace chunkscope::test {

/// Paragraphs of three sentences, no two alike.
inline std::vector<std::string> paragraphs(int count, unsigned seed = 1) {
    const std::vector<std::string> words{"saw",   "drill", "loan",  "week",  "desk",  "blade", "member", "fee",
                                         "shelf", "guard", "clamp", "plane", "check", "spare", "ladder", "key"};
    std::mt19937 random(seed);
    std::vector<std::string> all;
    for (int i = 0; i < count; ++i) {
        std::string& text = all.emplace_back();
        for (int word = 0; word < 30; ++word)
            text += (word == 0 ? "The " : word % 10 == 0 ? ". The " : " ") + words[random() % words.size()];
        text += ".";
    }
    return all;
}

inline std::string textOf(const std::vector<std::string>& parts) {
    std::string text;
    for (const std::string& part : parts)
        text += part + "\n\n";
    return text;
}

/// At 40 words each of the paragraphs above is one chunk.
inline Recipe inWords(int size = 40, const Settings& more = {}) {
    return withSettings(
        withSettings({},
                     {{"strategy", "paragraph"}, {"unit", "words"}, {"size", std::to_string(size)}, {"overlap", "0"}}),
        more);
}

inline Result run(const std::string& text, const Review& review = {}, const Recipe& recipe = inWords()) {
    return reviewed(Pipeline(Source{"a.md", text}).run(recipe), review);
}

inline std::string exported(const Result& result) {
    std::string lines;
    writeJsonLines(result, {}, [&](std::string_view line) { lines += line; });
    return lines;
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

inline Review verdictOn(const Result& result, std::size_t chunk, Judgement judgement = Judgement::Accept) {
    Review review;
    judge(review, result, chunk, "first", judgement, "");
    return review;
}

} // namespace chunkscope::test
