#pragma once

#include "core/retrieval/tuning/recommendation.h"

// A sweep as data to draw. The window and the HTML report draw the same charts.
namespace chunkscope {

struct ChartPoint {
    /// What a click applies.
    ChunkOptions options;
    /// The chunk size, or the tokens to embed.
    double x = 0;
    /// From 0 to 1, with its 95% interval.
    Estimate recall;
    /// Draw these hollow.
    bool isEstimate = false;
    bool isTruncated = false;
    /// Label these "Recommended" and "Yours". One point may be both.
    bool isRecommended = false;
    bool isCurrent = false;
    /// A few lines of plain text: the recipe, its recall, its cost.
    std::string tooltip;
};

struct ChartSeries {
    /// "Structure", "Parent and child"
    std::string name;
    /// By rising x.
    std::vector<ChartPoint> points;
};

struct ChartTick {
    double value = 0;
    std::string label;
};

struct Chart {
    /// "Chunk size in tokens", "Tokens to embed"
    std::string xTitle;
    bool xIsLogarithmic = false;
    /// Whether to join each series' points by a line.
    bool hasLines = false;
    /// The first and the last tick are the ends of the axis, and every point lies between them.
    std::vector<ChartTick> xTicks;
    std::vector<ChartTick> yTicks;
    /// One for each strategy, and one for parent-and-child recipes; the same in both charts. Empty if no question was
    /// asked.
    std::vector<ChartSeries> series;
    /// Indexes `series`: the one whose uncertainty is drawn as a band. It has the recommended point, if there is one.
    std::size_t banded = 0;
    /// The current recipe, where no series has it. Draw it as a point by itself.
    std::optional<ChartPoint> current;

    /// Where a value lies along an axis: 0 at its first tick, 1 at its last.
    double xShare(double x) const;
    double yShare(double recall) const;
};

/// Recall against size. Each line has one overlap, or one ratio of parent to child: the recommended recipe's, or else
/// the one that does best. The sweep may be partial. `price` is per million tokens, or 0.
Chart sizeChart(const Sweep& sweep, const std::optional<Recommendation>& recommendation, double price);

/// Recall against the tokens to embed, with every trial.
Chart costChart(const Sweep& sweep, const std::optional<Recommendation>& recommendation, double price);

/// The trials as a table with a column for each of the grid's sizes.
struct GridRow {
    /// "structure", "parents ×4"; and "10%".
    std::string name;
    std::string overlap;
    /// Indexes of the sweep's trials. None where the cell was not tried, or not yet.
    std::vector<std::optional<std::size_t>> trials;
};
std::vector<GridRow> gridRows(const Sweep& sweep);

/// A trial's tooltip.
std::string describe(const Trial& trial, double price);

} // namespace chunkscope
