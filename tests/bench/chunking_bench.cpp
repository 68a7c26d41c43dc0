// Times one file from text to first chunks, and from one size to the next. chunking.py compares it with the peers.

#include "core/base/error.h"
#include "core/pipeline/pipeline.h"

#include <algorithm>
#include <cstdio>
#include <ctime>

using namespace chunkscope;

namespace {

template <class Action>
double processorSeconds(const Action& action) {
    const std::clock_t start = std::clock();
    action();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::fputs("Usage: chunking_bench FILE\n", stderr);
        return 2;
    }
    Recipe recipe;
    // The peers do not clean.
    recipe.clean.rules = {};
    loadTokenizer(recipe.embedder.tokenizer);
    Pipeline pipeline(loadSource(argv[1]));
    const double first = processorSeconds([&] { pipeline.run(recipe); });

    std::vector<double> steps;
    for (recipe.chunk.size = 390; recipe.chunk.size <= 410; ++recipe.chunk.size)
        steps.push_back(processorSeconds([&] { pipeline.run(recipe); }));
    std::ranges::sort(steps);
    std::printf("{\"first\": %g, \"again\": %g}\n", first, steps[steps.size() / 2]);
} catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
