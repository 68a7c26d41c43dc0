#include "core/retrieval/tuning/charts.h"

#include "core/base/wording.h"
#include "core/recipe/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace chunkscope {

namespace {

std::string familyOf(const ChunkOptions& options) {
    return options.parentSize > 0 ? "Parent and child" : std::string(describe(options.strategy).label);
}

/// Round values from at most `low` to at least `high`, about five steps apart.
std::vector<double> roundSteps(double low, double high, double leastStep) {
    const double rough = std::max((high - low) / 5, leastStep);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    const auto first = std::lround(std::floor(low / step));
    std::vector<double> values;
    for (auto i = first; i <= std::max(std::lround(std::ceil(high / step)), first + 1); ++i)
        values.push_back(static_cast<double>(i) * step);
    return values;
}

class ChartMaker {
public:
    ChartMaker(const Sweep& sweep, const std::optional<Recommendation>& recommendation, double price, bool bySize)
        : sweep_(sweep), advised_(recommendation ? &recommendation->advised(sweep).options : nullptr), price_(price),
          bySize_(bySize) {}

    Chart chartOf(const std::vector<std::size_t>& trials) const {
        const std::string unit(describe(sweep_.current.options.unit).name);
        Chart chart{bySize_ ? "Chunk size in " + unit : "Tokens to embed", bySize_, bySize_};
        if (sweep_.current.evaluation.scores.asked == 0 || trials.empty())
            return chart;
        bool hasCurrent = false;
        for (const std::size_t index : trials) {
            const ChartPoint point = pointOf(sweep_.trials[index]);
            const std::string name = familyOf(point.options);
            auto series = std::find_if(chart.series.begin(), chart.series.end(),
                                       [&](const ChartSeries& each) { return each.name == name; });
            if (series == chart.series.end())
                series = chart.series.insert(series, {name});
            series->points.push_back(point);
            if (advised_ != nullptr && name == familyOf(*advised_))
                chart.banded = series - chart.series.begin();
            hasCurrent = hasCurrent || point.isCurrent;
        }
        for (ChartSeries& series : chart.series)
            std::stable_sort(series.points.begin(), series.points.end(),
                             [](const ChartPoint& a, const ChartPoint& b) { return a.x < b.x; });
        if (!hasCurrent)
            chart.current = pointOf(sweep_.current);
        addTicks(chart);
        return chart;
    }

private:
    ChartPoint pointOf(const Trial& trial) const {
        return {trial.options,
                static_cast<double>(bySize_ ? trial.options.size : trial.tokensToEmbed()),
                estimateRecall(trial.evaluation),
                trial.evaluation.isEstimate(),
                trial.isTruncated(),
                advised_ != nullptr && cutsAlike(trial.options, *advised_),
                cutsAlike(trial.options, sweep_.current.options),
                describe(trial, price_)};
    }

    void addTicks(Chart& chart) const {
        std::set<double> xs;
        std::set<double> ys;
        const auto include = [&](const ChartPoint& point, bool withInterval) {
            xs.insert(point.x);
            ys.insert({withInterval ? point.recall.low : point.recall.mean,
                       withInterval ? point.recall.high : point.recall.mean});
        };
        for (std::size_t i = 0; i < chart.series.size(); ++i)
            for (const ChartPoint& point : chart.series[i].points)
                include(point, bySize_ ? i == chart.banded : point.isRecommended);
        if (chart.current)
            include(*chart.current, chart.current->isRecommended);
        for (const double points :
             roundSteps(std::min(100 * *ys.begin(), 99.0), std::min(100 * *ys.rbegin(), 100.0), 1))
            chart.yTicks.push_back({points / 100, fmt::format("{:.0f}%", points)});
        if (bySize_)
            xs.insert(sweep_.grid.sizes.begin(), sweep_.grid.sizes.end());
        for (const double x :
             bySize_ ? std::vector<double>(xs.begin(), xs.end()) : roundSteps(*xs.begin(), *xs.rbegin(), 1))
            chart.xTicks.push_back({x, grouped(static_cast<std::size_t>(x))});
    }

    const Sweep& sweep_;
    const ChunkOptions* advised_;
    double price_;
    bool bySize_;
};

double shareAlong(const std::vector<ChartTick>& ticks, double value, bool logarithmic) {
    const auto scaled = [&](double each) { return logarithmic ? std::log(each) : each; };
    if (ticks.size() < 2)
        return 0.5;
    return (scaled(value) - scaled(ticks.front().value)) / (scaled(ticks.back().value) - scaled(ticks.front().value));
}

} // namespace

double Chart::xShare(double x) const {
    return shareAlong(xTicks, x, xIsLogarithmic);
}

double Chart::yShare(double recall) const {
    return shareAlong(yTicks, recall, false);
}

std::vector<GridRow> gridRows(const Sweep& sweep) {
    const Grid& grid = sweep.grid;
    std::vector<GridRow> rows;
    const auto addRow = [&](std::string name, Strategy strategy, Amount overlap, std::size_t parentFactor) {
        GridRow& row = rows.emplace_back(GridRow{std::move(name), describe(overlap)});
        for (const std::size_t size : grid.sizes) {
            const auto trial = std::find_if(sweep.trials.begin(), sweep.trials.end(), [&](const Trial& each) {
                return each.options.strategy == strategy && each.options.size == size &&
                       each.options.overlap == overlap && each.options.parentSize == parentFactor * size;
            });
            row.trials.push_back(
                trial == sweep.trials.end() ? std::nullopt : std::optional<std::size_t>(trial - sweep.trials.begin()));
        }
    };
    for (const Strategy strategy : grid.strategies)
        for (const Amount overlap : grid.overlaps)
            addRow(std::string(describe(strategy).name), strategy, overlap, 0);
    if (!rows.empty())
        for (const std::size_t factor : grid.parentFactors)
            addRow("parents ×" + std::to_string(factor), grid.strategies.front(), grid.overlaps.front(), factor);
    return rows;
}

Chart sizeChart(const Sweep& sweep, const std::optional<Recommendation>& recommendation, double price) {
    struct Line {
        std::vector<std::size_t> trials;
        double merit = 0;
    };
    std::map<std::string, Line> lines;
    for (const GridRow& row : gridRows(sweep)) {
        Line line;
        bool isAdvised = false;
        for (const std::optional<std::size_t>& index : row.trials)
            if (index) {
                const Trial& trial = sweep.trials[line.trials.emplace_back(*index)];
                line.merit += trial.evaluation.scores.recall;
                isAdvised =
                    isAdvised || (recommendation && cutsAlike(trial.options, recommendation->advised(sweep).options));
            }
        if (line.trials.empty())
            continue;
        line.merit = isAdvised ? 2 : line.merit / static_cast<double>(line.trials.size());
        Line& best = lines[familyOf(sweep.trials[line.trials.front()].options)];
        if (best.trials.empty() || line.merit > best.merit)
            best = line;
    }
    std::vector<std::size_t> trials;
    for (const auto& [family, line] : lines)
        trials.insert(trials.end(), line.trials.begin(), line.trials.end());
    std::sort(trials.begin(), trials.end());
    return ChartMaker(sweep, recommendation, price, true).chartOf(trials);
}

Chart costChart(const Sweep& sweep, const std::optional<Recommendation>& recommendation, double price) {
    std::vector<std::size_t> trials(sweep.trials.size());
    for (std::size_t i = 0; i < trials.size(); ++i)
        trials[i] = i;
    return ChartMaker(sweep, recommendation, price, false).chartOf(trials);
}

std::string describe(const Trial& trial, double price) {
    const Scores& scores = trial.evaluation.scores;
    std::string text = describe(trial.options);
    if (scores.asked > 0)
        text += "\nRecall: " + percent(scores.recall) + (trial.evaluation.isEstimate() ? ", estimated" : "");
    if (scores.passages > 0)
        text += "\nWhole passages: " + percent(scores.intact);
    text += "\n" + counted(trial.statistics.chunks, "chunk") + ", with " + counted(trial.tokensToEmbed(), "token") +
            " to embed";
    if (price > 0)
        text += fmt::format(", which cost {:.4f}", costOf(trial.tokensToEmbed(), price));
    if (trial.isTruncated())
        text += "\nThe embedding model would cut off " + counted(trial.statistics.truncatedTokens, "token") + ".";
    return text;
}

} // namespace chunkscope
