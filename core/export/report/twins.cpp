#include "core/export/report/twins.h"

#include "core/base/wording.h"

#include <fmt/core.h>

namespace chunkscope {

namespace {

constexpr std::size_t wordsShown = 12;
constexpr std::size_t longestWord = 40;

void shorten(std::vector<std::string>& words) {
    if (words.size() > wordsShown) {
        words.resize(wordsShown);
        words.emplace_back("…");
    }
    for (std::string& word : words)
        word = excerpt(word, longestWord);
}

std::string differenceOf(const WordDifference& words) {
    const std::string here = joined(words.onlyFirst, " ");
    const std::string there = joined(words.onlySecond, " ");
    if (here.empty() && there.empty())
        return "only order, spacing or punctuation differs";
    if (here.empty() || there.empty())
        return fmt::format("{} “{}”", there.empty() ? "adds" : "lacks", here + there);
    return fmt::format("has “{}” for “{}”", here, there);
}

} // namespace

std::optional<Repeat> repeatOf(const Result& result, std::size_t chunk) {
    if (!result.inspection)
        return std::nullopt;
    const std::optional<Twin>& twin = result.inspection->twins[chunk];
    if (!twin)
        return std::nullopt;
    Repeat repeat{chunk, *twin, result.isDropped(chunk)};
    if (!twin->exact) {
        const auto textOf = [&](std::size_t index) { return result.chunks()[index].span.of(result.text()); };
        repeat.words = differingWords(textOf(chunk), textOf(twin->index));
        shorten(repeat.words.onlyFirst);
        shorten(repeat.words.onlySecond);
    }
    return repeat;
}

std::string describe(const Repeat& repeat) {
    const Twin& twin = repeat.twin;
    // Rounded down, so that only equal sets of words are 100% alike.
    const std::string text = twin.exact ? fmt::format("Repeats #{}.", twin.index)
                                        : fmt::format("{}% like #{}: {}.", static_cast<int>(twin.similarity * 100),
                                                      twin.index, differenceOf(repeat.words));
    if (repeat.dropped)
        return text + " Exports leave it out.";
    return twin.numbersDiffer ? text + " Its numbers differ, so it is never left out." : text;
}

} // namespace chunkscope
