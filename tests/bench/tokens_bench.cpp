// Times the token index of one file, and prints the figures as JSON. tokens.py compares them with the peers.

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/measure/tokenizer.h"
#include "core/platform/files.h"

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <random>
#include <thread>

using namespace chunkscope;

namespace {

constexpr int rounds = 7;
constexpr std::size_t spanCount = 20000;
/// About 512 tokens of English.
constexpr std::size_t spanBytes = 2000;

/// The least processor time of several rounds. Each has a new thread, which remembers no piece from the last, and
/// sets up its tables on one made-up word before the clock starts.
template <class Action>
double bestSeconds(const Tokenizer& tokenizer, const Action& action) {
    double best = 1e9;
    for (int round = 0; round < rounds; ++round) {
        std::thread([&] {
            tokenizer.count("qzxjvkq");
            const std::clock_t start = std::clock();
            action();
            best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
        }).join();
    }
    return best;
}

/// Trimmed and in order, as a chunker asks for them.
std::vector<Span> randomSpans(std::string_view text) {
    std::mt19937 random(1);
    std::vector<Span> spans;
    while (spans.size() < spanCount) {
        const std::size_t start = codePointStart(text, random() % text.size());
        spans.push_back(trimmed(text, {start, codePointStart(text, std::min(text.size(), start + spanBytes))}));
    }
    std::sort(spans.begin(), spans.end());
    return spans;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 3) {
        std::fputs("Usage: tokens_bench TOKENIZER FILE\n", stderr);
        return 2;
    }
    const std::string text = readFile(argv[2]);
    const auto tokenizer = loadTokenizer(argv[1]);
    const double indexSeconds = bestSeconds(*tokenizer, [&] { tokenizer->index(text, {}); });

    const auto index = tokenizer->index(text, {});
    const std::vector<Span> spans = randomSpans(text);
    const double spansSeconds = bestSeconds(*tokenizer, [&] {
        for (const Span span : spans)
            index->length(span);
    });
    std::printf("{\"tokens\": %zu, \"index_seconds\": %g, \"span_seconds\": %g}\n", index->position(text.size()),
                indexSeconds, spansSeconds / spanCount);
    return 0;
} catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
