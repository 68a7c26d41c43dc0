#include "core/export/tuning/chart_svg.h"

#include "core/export/page/html.h"

#include <fmt/core.h>

namespace chunkscope {

namespace {

constexpr double chartWidth = 820;
constexpr double chartHeight = 340;
/// The edges of the plot within that. Points keep a margin from its sides.
constexpr double plotLeft = 48;
constexpr double plotRight = chartWidth - 12;
constexpr double plotTop = 26;
constexpr double plotBottom = chartHeight - 48;
constexpr double pointMargin = 36;
/// The style sheet has the classes s0 to s6.
constexpr std::size_t seriesColours = 7;

class ChartDrawing {
public:
    ChartDrawing(const Chart& chart, std::string_view choice) : chart_(chart), choice_(choice) {}

    std::string draw() {
        drawAxes();
        if (chart_.hasLines)
            drawBand(chart_.series[chart_.banded]);
        for (std::size_t i = 0; i < chart_.series.size(); ++i)
            drawSeries(chart_.series[i], i);
        for (const ChartSeries& series : chart_.series)
            for (const ChartPoint& point : series.points)
                drawLabel(point);
        if (chart_.current)
            drawLabel(*chart_.current);
        return svg_;
    }

private:
    double xOf(double value) const {
        return plotLeft + pointMargin + (plotRight - plotLeft - 2 * pointMargin) * chart_.xShare(value);
    }
    double yOf(double recall) const { return plotBottom - (plotBottom - plotTop) * chart_.yShare(recall); }
    std::string at(double x, double recall) const { return fmt::format("{:.1f},{:.1f} ", xOf(x), yOf(recall)); }

    void drawText(double x, double y, std::string_view classes, std::string_view text) {
        svg_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" class="{}">{}</text>)", x, y, classes, html::escaped(text));
    }

    void drawAxes() {
        for (const ChartTick& tick : chart_.yTicks) {
            svg_ += fmt::format(R"(<path class="rule" d="M{} {:.1f}H{}"/>)", plotLeft, yOf(tick.value), plotRight);
            drawText(plotLeft - 8, yOf(tick.value) + 4, "end", tick.label);
        }
        for (const ChartTick& tick : chart_.xTicks)
            drawText(xOf(tick.value), plotBottom + 20, "middle", tick.label);
        drawText((plotLeft + plotRight) / 2, chartHeight - 6, "middle", chart_.xTitle);
        drawText(4, 12, "start", "Recall");
    }

    void drawBand(const ChartSeries& series) {
        std::string corners;
        for (const ChartPoint& point : series.points)
            corners += at(point.x, point.recall.high);
        for (auto point = series.points.rbegin(); point != series.points.rend(); ++point)
            corners += at(point->x, point->recall.low);
        svg_ += fmt::format(R"(<polygon class="band s{}" points="{}"/>)", chart_.banded % seriesColours, corners);
    }

    void drawSeries(const ChartSeries& series, std::size_t number) {
        svg_ += fmt::format(R"(<g class="s{}{}">)", number % seriesColours, number == chart_.banded ? " main" : "");
        std::string corners;
        for (const ChartPoint& point : series.points)
            corners += at(point.x, point.recall.mean);
        if (chart_.hasLines)
            svg_ += fmt::format(R"(<polyline points="{}"/>)", corners);
        for (const ChartPoint& point : series.points)
            drawPoint(point, 3.5, point.isEstimate || point.isTruncated ? "hollow" : "");
        svg_ += "</g>\n";
    }

    void drawPoint(const ChartPoint& point, double radius, std::string_view classes) {
        svg_ += fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{}"><title>{}</title></circle>)", classes,
                            xOf(point.x), yOf(point.recall.mean), radius, html::escaped(point.tooltip));
    }

    void drawLabel(const ChartPoint& point) {
        if (!point.isRecommended && !point.isCurrent)
            return;
        if (point.isRecommended && !chart_.hasLines)
            svg_ += fmt::format(R"(<polyline class="whisker" points="{}{}"/>)", at(point.x, point.recall.low),
                                at(point.x, point.recall.high));
        drawPoint(point, 7, point.isRecommended ? "chosen" : "yours");
        const bool leftwards = chart_.xShare(point.x) > 0.85;
        drawText(xOf(point.x) + (leftwards ? -11 : 11), yOf(point.recall.mean) + (point.isRecommended ? -9 : 19),
                 leftwards ? "label end" : "label",
                 !point.isRecommended ? "Current"
                 : point.isCurrent    ? "Current, and recommended"
                                      : choice_);
    }

    const Chart& chart_;
    std::string_view choice_;
    std::string svg_;
};

} // namespace

std::string chartFigure(const Chart& chart, std::string_view choice, std::string_view caption) {
    std::string legend;
    for (std::size_t i = 0; i < chart.series.size(); ++i)
        legend += fmt::format(R"(<span class="s{}"><i></i>{}</span> )", i % seriesColours,
                              html::escaped(chart.series[i].name));
    return fmt::format(R"(<figure><svg viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>)"
                       R"(<p class="legend">{}</p><figcaption>{}</figcaption></figure>)"
                       "\n",
                       chartWidth, chartHeight, html::escaped("Recall against " + chart.xTitle),
                       ChartDrawing(chart, choice).draw(), legend, html::escaped(caption));
}

} // namespace chunkscope
