#include "core/export/share/settings_grid.h"

#include "core/chunk/strategy.h"
#include "core/models/models.h"
#include "core/recipe/options.h"

#include <algorithm>
#include <array>
#include <set>

namespace chunkscope {

namespace {

constexpr std::array<std::size_t, 5> overlapPercents{0, 10, 20, 30, 50};
constexpr std::array<std::size_t, 2> fewOverlapPercents{0, 20};
/// A slider with fewer stops would hardly be one, however long the text is.
constexpr std::size_t fewestSizes = 4;

std::vector<std::size_t> sizeLadder(Unit unit) {
    if (unit == Unit::Sentences)
        return {1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32};
    if (unit == Unit::Chars)
        return {50, 100, 150, 200, 300, 400, 500, 750, 1000, 1500, 2000, 3000, 4000, 8000};
    return {16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 2048};
}

std::size_t textLength(const Result& own) {
    return own.measured->ruler(own.recipe.chunk.unit).length({0, own.text().size()});
}

/// Up to the first that holds the whole text, and below the parents' size.
std::set<std::size_t> usefulSizes(const Result& own) {
    const ChunkOptions& options = own.recipe.chunk;
    std::set<std::size_t> sizes{options.size};
    for (const std::size_t size : sizeLadder(options.unit)) {
        if (options.parentSize > 0 && size >= options.parentSize)
            break;
        sizes.insert(size);
        if (size > textLength(own) && sizes.size() >= fewestSizes)
            break;
    }
    return sizes;
}

std::vector<Strategy> affordableStrategies(const Result& own) {
    const bool hasModel = own.models && own.models->hasEmbedder(own.recipe);
    std::vector<Strategy> strategies;
    for (std::size_t index = 0; index < findOption("strategy").choices.size(); ++index)
        if (const auto strategy = static_cast<Strategy>(index);
            strategy == own.recipe.chunk.strategy || !hasModel || !descriptorOf(strategy).comparesMeaning)
            strategies.push_back(strategy);
    return strategies;
}

std::vector<std::size_t> overlapsAt(std::size_t size, const ChunkOptions& own, std::span<const std::size_t> percents) {
    std::set<std::size_t> overlaps;
    for (const std::size_t percent : percents)
        overlaps.insert(Amount{percent, true}.of(size));
    if (size == own.size || own.overlap.percent)
        overlaps.insert(own.overlap.of(size));
    return {overlaps.begin(), overlaps.end()};
}

/// Chunks that end at a sentence or a paragraph are not full.
std::size_t expectedChunks(const SettingsGrid& grid, std::size_t length) {
    constexpr double usualFill = 0.75;
    double chunks = 0;
    for (const auto& [size, overlaps] : grid.overlapsBySize)
        for (const std::size_t overlap : overlaps)
            chunks += static_cast<double>(length) / (usualFill * static_cast<double>(size - overlap));
    return static_cast<std::size_t>(chunks) * grid.strategies.size();
}

} // namespace

std::vector<ChunkOptions> SettingsGrid::cells(const ChunkOptions& base) const {
    std::vector<ChunkOptions> all;
    for (const Strategy strategy : strategies) {
        for (const auto& [size, overlaps] : overlapsBySize) {
            for (const std::size_t overlap : overlaps) {
                ChunkOptions& cell = all.emplace_back(base);
                cell.strategy = strategy;
                cell.size = size;
                cell.overlap = {overlap};
            }
        }
    }
    return all;
}

SettingsGrid usualGrid(const Result& own, std::size_t mostChunks) {
    const ChunkOptions& options = own.recipe.chunk;
    SettingsGrid grid{affordableStrategies(own)};
    auto& sizes = grid.overlapsBySize;
    for (const std::size_t size : usefulSizes(own))
        sizes.emplace_back(size, overlapsAt(size, options, overlapPercents));
    while (sizes.size() > fewestSizes && expectedChunks(grid, textLength(own)) > mostChunks)
        sizes.erase(sizes.begin() + (sizes.front().first == options.size ? 1 : 0));
    return grid;
}

SettingsGrid smallGrid(const Result& own) {
    const ChunkOptions& options = own.recipe.chunk;
    SettingsGrid grid{affordableStrategies(own)};
    for (const std::size_t size : {options.size / 2, options.size, options.size * 2})
        if (size > 0 && (options.parentSize == 0 || size < options.parentSize))
            grid.overlapsBySize.emplace_back(size, overlapsAt(size, options, fewOverlapPercents));
    return grid;
}

} // namespace chunkscope
