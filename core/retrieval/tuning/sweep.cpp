#include "core/retrieval/tuning/sweep.h"

#include "core/base/wording.h"
#include "core/recipe/options.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace chunkscope {

namespace {

/// Each thread holds a chunk set of the whole collection.
constexpr unsigned mostThreads = 8;

/// The values of a list, each once, as the option of this name reads them.
template <class Value>
void readList(std::vector<Value>& values, std::string_view list, const char* option, Value ChunkOptions::* field) {
    const std::vector<std::string> entries = commaSeparated(list);
    if (!entries.empty())
        values.clear();
    for (const std::string& entry : entries) {
        Recipe scratch;
        findOption(option).set(scratch, entry);
        if (std::find(values.begin(), values.end(), scratch.chunk.*field) == values.end())
            values.push_back(scratch.chunk.*field);
    }
}

} // namespace

std::vector<ChunkOptions> Grid::cells(const ChunkOptions& base) const {
    std::vector<ChunkOptions> all;
    for (const Strategy strategy : strategies)
        for (const std::size_t size : sizes)
            for (const Amount overlap : overlaps)
                if (overlap.of(size) < size) {
                    ChunkOptions& cell = all.emplace_back(base);
                    cell.strategy = strategy;
                    cell.size = size;
                    cell.overlap = overlap;
                }
    return all;
}

Grid usualGrid(const Recipe& recipe) {
    static const std::map<Unit, std::vector<std::size_t>> sizes{{Unit::Tokens, {64, 128, 256, 384, 512, 1024}},
                                                                {Unit::Words, {50, 100, 200, 300, 400, 800}},
                                                                {Unit::Chars, {250, 500, 1000, 1500, 2000, 4000}},
                                                                {Unit::Sentences, {2, 5, 10, 15, 20, 40}}};
    Grid grid{{Strategy::Structure, Strategy::Topic, Strategy::Paragraph, Strategy::Sentence, Strategy::Recursive,
               Strategy::Window},
              sizes.at(recipe.chunk.unit),
              {{0, true}, {10, true}, {20, true}}};
    const std::size_t limit = recipe.embedder.inputLimit;
    if (recipe.chunk.unit == Unit::Tokens && limit > 0 &&
        std::erase_if(grid.sizes, [&](std::size_t size) { return size >= limit; }) > 0)
        grid.sizes.push_back(limit);
    return grid;
}

Grid withLists(Grid grid, std::string_view strategies, std::string_view sizes, std::string_view overlaps) {
    readList(grid.strategies, strategies, "strategy", &ChunkOptions::strategy);
    readList(grid.sizes, sizes, "size", &ChunkOptions::size);
    readList(grid.overlaps, overlaps, "overlap", &ChunkOptions::overlap);
    std::sort(grid.sizes.begin(), grid.sizes.end());
    if (grid.cells({}).empty())
        throw Error(ErrorCode::Option, "No overlap of the sweep is below any of its sizes.",
                    "Give a smaller overlap, or a share such as 10%.");
    return grid;
}

std::string describe(Amount amount) {
    return std::to_string(amount.value) + (amount.percent ? "%" : "");
}

std::string describe(const ChunkOptions& options) {
    return std::string(describe(options.strategy).name) + ", " + grouped(options.size) + " " +
           std::string(describe(options.unit).name) + ", overlap " + describe(options.overlap);
}

Sweep sweep(std::vector<Tunable> documents, const Recipe& recipe, const Grid& grid,
            const std::vector<Question>& questions, const Retrieval& retrieval, const Work& work,
            const std::function<void(const Trial&)>& measured) {
    const auto tryOptions = [&](const ChunkOptions& options, std::vector<Tunable>& own, Scorer& scorer,
                                const Work& watched) {
        Recipe varied = recipe;
        varied.chunk = options;
        const Collection collection = runAll(own, varied, watched);
        return Trial{options, statisticsOf(collection), scorer.evaluate(collection, questions, retrieval, watched)};
    };
    for (Tunable& document : documents)
        document.pipeline.setEmbedder(retrieval.embedder);
    // The threads copy what this first trial has read, tokenized and indexed.
    Scorer scorer;
    const std::vector<ChunkOptions> cells = grid.cells(recipe.chunk);
    Sweep done{tryOptions(recipe.chunk, documents, scorer, work), std::vector<Trial>(cells.size())};

    std::atomic<std::size_t> next = 0;
    std::size_t finished = 0;
    std::mutex mutex;
    const auto runCells = [&] {
        std::vector<Tunable> own = documents;
        Scorer ownScorer = scorer;
        try {
            for (std::size_t i = next++; i < cells.size(); i = next++) {
                done.trials[i] = tryOptions(cells[i], own, ownScorer, {work.stop});
                const std::lock_guard lock(mutex);
                if (measured)
                    measured(done.trials[i]);
                work.report("Trying recipes", static_cast<double>(++finished) / static_cast<double>(cells.size()));
            }
        } catch (...) {
            next = cells.size();
            throw;
        }
    };
    // An endpoint is the slow part, and two threads would send it the same texts.
    const unsigned threads = retrieval.embedder ? 1 : std::min(mostThreads, std::thread::hardware_concurrency());
    std::vector<std::future<void>> others;
    for (unsigned i = 1; i < threads; ++i)
        others.push_back(std::async(std::launch::async, runCells));
    runCells();
    for (auto& other : others)
        other.get();
    return done;
}

} // namespace chunkscope
