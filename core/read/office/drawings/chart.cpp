#include "core/read/office/drawings/chart.h"

#include "core/read/office/drawings/drawing_text.h"
#include "core/read/office/numbers/number_format.h"

namespace chunkscope::office {

namespace {

/// Shown values by their place in a series.
using Points = std::map<std::size_t, std::string>;

struct Series {
    std::string name;
    Points categories;
    Points values;
};

/// A cache is a list of `pt`, or levels of them from the innermost, which are joined from the outermost.
void addPoints(Xml cache, bool date1904, Points& points) {
    const bool isNumeric = cache.name().starts_with("num") || !cache.attribute("formatCode").empty();
    const NumberFormat format(cache["formatCode"] ? cache["formatCode"].text() : cache.text("formatCode"), date1904);
    std::vector<Xml> levels;
    for (const Xml child : cache) {
        if (child.is("pt")) {
            const std::string stored = (child["v"] ? child["v"] : child).text();
            std::string& text = points[child.count("idx")];
            text.append(text.empty() ? "" : " ").append(isNumeric ? format.ofStoredNumber(stored) : stored);
        } else if (!child.is("extLst") && *child.begin()) {
            levels.push_back(child);
        }
    }
    for (auto level = levels.rbegin(); level != levels.rend(); ++level)
        addPoints(*level, date1904, points);
}

Points pointsOf(Xml source, bool date1904) {
    Points points;
    addPoints(source, date1904, points);
    return points;
}

/// A `tx` is rich text, a plain value, or the cached text of cells.
std::string labelOf(Xml label) {
    if (label["rich"])
        return flattened(readTextBody(label["rich"]));
    Pieces words{{.text = (label["txData"] ? label["txData"] : label)["v"].text()}};
    for (auto& [index, text] : pointsOf(label["strRef"], false))
        words.push_back({.text = std::move(text)});
    return flattened(words);
}

/// The charts of Office 2016, such as waterfalls, keep their data apart from their series.
void addSeparateData(Xml data, bool date1904, Series& series) {
    for (const Xml dimension : data)
        addPoints(dimension, date1904, dimension.is("strDim") ? series.categories : series.values);
}

std::vector<Series> seriesOf(Xml space) {
    const bool date1904 = space["date1904"].isOn();
    std::map<std::string_view, Xml> separateData;
    for (const Xml data : space["chartData"])
        separateData.emplace(data.attribute("id"), data);

    std::vector<Series> all;
    for (const Xml plot : space["chart"]["plotArea"]) {
        for (const Xml element : plot) {
            if (!element.is("ser") && !element.is("series"))
                continue;
            Series series{labelOf(element["tx"]), pointsOf(element["cat"] ? element["cat"] : element["xVal"], date1904),
                          pointsOf(element["val"] ? element["val"] : element["yVal"], date1904)};
            if (element["dataId"])
                if (const auto data = separateData.extract(element["dataId"].attribute("val")))
                    addSeparateData(data.mapped(), date1904, series);
            if (series.name.empty())
                series.name = "Series " + std::to_string(all.size() + 1);
            all.push_back(std::move(series));
        }
    }
    return all;
}

} // namespace

Pieces readChart(const Part& chart, Package& package) {
    const Xml space = chart.root();
    Pieces pieces{{.text = labelOf(space["chart"]["title"]["tx"])}};
    for (const Xml axis : space["chart"]["plotArea"])
        if (!axis["delete"].isOn())
            pieces.push_back({.text = labelOf(axis["title"]["tx"])});
    const Part shapes = package.load(chart.target("chartUserShapes"));
    for (const Xml anchor : shapes.root())
        append(pieces, readTextBody(anchor.find("txBody")));

    Grid grid;
    std::size_t column = 0;
    bool hasValues = false;
    const Points* categories = nullptr;
    const std::vector<Series> all = seriesOf(space);
    for (const Series& series : all) {
        const auto addColumn = [&](const std::string& name, const Points& points) {
            grid.add(0, column, name);
            for (const auto& [index, text] : points)
                grid.add(index + 1, column, text);
            ++column;
        };
        // The series of a scatter chart may each have x values of their own.
        if (!series.categories.empty() && (categories == nullptr || *categories != series.categories)) {
            categories = &series.categories;
            addColumn("", series.categories);
        }
        addColumn(series.name, series.values);
        hasValues = hasValues || !series.values.empty();
    }
    if (space && !hasValues)
        package.omit(Omission::ChartData);
    pieces.push_back(tablePiece(std::move(grid)));
    return pieces;
}

} // namespace chunkscope::office
