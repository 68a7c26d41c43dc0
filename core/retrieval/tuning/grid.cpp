#include "core/retrieval/tuning/grid.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/recipe/options.h"

#include <algorithm>
#include <charconv>
#include <map>

namespace chunkscope {

namespace {

constexpr std::size_t largestParentFactor = 1000;

std::vector<std::size_t> parentFactorsOf(std::string_view list) {
    std::vector<std::size_t> factors;
    for (const std::string& entry : commaSeparated(asciiLower(trimmed(list)) == "none" ? "" : list)) {
        std::size_t factor = 0;
        const char* const end = entry.data() + entry.size();
        if (std::from_chars(entry.data(), end, factor).ptr != end || factor < 2 || factor > largestParentFactor)
            throw Error(ErrorCode::Option, "A parent cannot be \"" + entry + "\" times as large as its chunks.",
                        "Give whole numbers from 2, such as 2,4, or none.");
        if (std::find(factors.begin(), factors.end(), factor) == factors.end())
            factors.push_back(factor);
    }
    return factors;
}

template <class Values, class Spell>
std::string spelledList(const Values& values, const Spell& spell) {
    std::vector<std::string> words;
    words.reserve(values.size());
    for (const auto& value : values)
        words.emplace_back(spell(value));
    return joined(words, ",");
}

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
    const auto add = [&](Strategy strategy, std::size_t size, Amount overlap, std::size_t parentSize) {
        if (overlap.of(size) >= size)
            return;
        ChunkOptions& cell = all.emplace_back(base);
        cell.strategy = strategy;
        cell.size = size;
        cell.overlap = overlap;
        cell.parentSize = parentSize;
    };
    for (const Strategy strategy : strategies)
        for (const std::size_t size : sizes)
            for (const Amount overlap : overlaps)
                add(strategy, size, overlap, 0);
    if (all.empty())
        return all;
    for (const std::size_t factor : parentFactors)
        for (const std::size_t size : sizes)
            add(strategies.front(), size, overlaps.front(), factor * size);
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
              {{0, true}, {10, true}, {20, true}},
              {2, 4}};
    // The likeliest come first, and a strategy that is added later follows them.
    for (std::size_t i = 0; i < findOption("strategy").choices.size(); ++i)
        if (std::count(grid.strategies.begin(), grid.strategies.end(), static_cast<Strategy>(i)) == 0)
            grid.strategies.push_back(static_cast<Strategy>(i));
    const std::size_t limit = recipe.embedder.inputLimit;
    if (recipe.chunk.unit == Unit::Tokens && limit > 0 &&
        std::erase_if(grid.sizes, [&](std::size_t size) { return size >= limit; }) > 0)
        grid.sizes.push_back(limit);
    return grid;
}

Grid withLists(Grid grid, std::string_view strategies, std::string_view sizes, std::string_view overlaps,
               std::string_view parentFactors) {
    readList(grid.strategies, strategies, "strategy", &ChunkOptions::strategy);
    readList(grid.sizes, sizes, "size", &ChunkOptions::size);
    readList(grid.overlaps, overlaps, "overlap", &ChunkOptions::overlap);
    if (!trimmed(parentFactors).empty())
        grid.parentFactors = parentFactorsOf(parentFactors);
    std::sort(grid.sizes.begin(), grid.sizes.end());
    if (grid.cells({}).empty())
        throw Error(ErrorCode::Option, "No overlap of the sweep is below any of its sizes.",
                    "Give a smaller overlap, or a share such as 10%.");
    return grid;
}

GridLists listsOf(const Grid& grid) {
    const auto number = [](std::size_t value) { return std::to_string(value); };
    return {spelledList(grid.strategies, [](Strategy each) { return describe(each).name; }),
            spelledList(grid.sizes, number), spelledList(grid.overlaps, [](Amount each) { return describe(each); }),
            grid.parentFactors.empty() ? "none" : spelledList(grid.parentFactors, number)};
}

std::string describe(Amount amount) {
    return std::to_string(amount.value) + (amount.percent ? "%" : "");
}

std::string describe(const ChunkOptions& options) {
    return std::string(describe(options.strategy).name) + ", " + grouped(options.size) + " " +
           std::string(describe(options.unit).name) + ", overlap " + describe(options.overlap) +
           (options.parentSize > 0 ? ", parents of " + grouped(options.parentSize) : "");
}

std::string describeInWords(const ChunkOptions& options) {
    return std::string(describe(options.strategy).name) + " at " + grouped(options.size) + " " +
           std::string(describe(options.unit).name) +
           (options.parentSize > 0 ? " in parents of " + grouped(options.parentSize) : "") +
           (options.overlap.value == 0 ? ", without overlap" : ", with an overlap of " + describe(options.overlap));
}

bool cutsAlike(ChunkOptions a, ChunkOptions b) {
    for (ChunkOptions* options : {&a, &b})
        options->overlap = {options->overlap.of(options->size)};
    return a == b;
}

double tokensPer(Unit unit) {
    return unit == Unit::Words ? 1.3 : unit == Unit::Chars ? 0.25 : unit == Unit::Sentences ? 25 : 1;
}

} // namespace chunkscope
