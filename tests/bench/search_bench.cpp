// Lexical queries over many small documents, which are cut from the file that is given. Times are processor time.
#include "core/platform/files.h"
#include "core/retrieval/scores/scorer.h"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <ctime>

using namespace chunkscope;

namespace {

constexpr std::size_t documentCount = 20'000;
constexpr std::size_t documentBytes = 1000;

double millisecondsOf(const std::function<void()>& action) {
    const std::clock_t start = std::clock();
    action();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double megabytesInUse() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 3) {
        fmt::print(stderr, "Usage: search_bench TEXT QUESTIONS\n");
        return 2;
    }
    const std::string text = readFile(argv[1]);
    const Recipe recipe{.clean = {.rules = {}, .language = "en"}, .chunk = {.size = 128}};
    Collection collection;
    for (std::size_t i = 0; i < documentCount; ++i) {
        const std::size_t start = text.find(' ', i * 997 % (text.size() - 3 * documentBytes));
        const std::string name = std::to_string(i) + ".txt";
        const Source source{name, text.substr(start, text.find(' ', start + documentBytes) - start)};
        collection.push_back({name, Pipeline(source).run(recipe)});
    }

    const Scorer scorer;
    const double before = megabytesInUse();
    const double first = millisecondsOf([&] { scorer.search(collection, "first", {}); });
    std::vector<double> times;
    for (const Question& question : loadQuestions(argv[2]))
        times.push_back(millisecondsOf([&] { scorer.search(collection, question.question, {}); }));
    std::sort(times.begin(), times.end());
    fmt::print(
        R"({{"documents": {}, "index_ms": {:.0f}, "median_ms": {:.1f}, "slowest_ms": {:.1f}, "megabytes": {:.0f}}})"
        "\n",
        documentCount, first, times[times.size() / 2], times.back(), megabytesInUse() - before);
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
