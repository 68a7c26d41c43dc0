#include "core/read/pdf/tables/text_columns.h"

namespace chunkscope::pdf {

namespace {

/// A column on each side of a border has over this many times as many entries as cross it.
constexpr int contrast = 2;
/// No real table has more; the cost of a table is its rows times its columns.
constexpr std::size_t mostColumns = 200;

/// The valleys in the number of entries that cover each x.
std::vector<float> valleys(const std::vector<std::vector<Entry>>& rows) {
    std::vector<std::pair<float, int>> steps;
    for (const auto& row : rows)
        for (std::size_t i = 0; row.size() > 1 && i < row.size(); ++i) {
            steps.emplace_back(row[i].box.left, 1);
            steps.emplace_back(std::max(row[i].box.right, row[i].box.left + 0.1F), -1);
        }
    std::sort(steps.begin(), steps.end());
    std::vector<float> borders;
    int depth = 0;
    int peak = 0;
    int lowest = 0;
    float lowestAt = 0;
    for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
        depth += steps[i].second;
        if (lowest < peak && std::min(peak, depth) > contrast * lowest) {
            borders.push_back(lowestAt);
            peak = lowest = depth;
        } else if (depth >= peak) {
            peak = lowest = depth;
        } else if (depth <= lowest) {
            lowest = depth;
            lowestAt = (steps[i].first + steps[i + 1].first) / 2;
        }
    }
    return borders;
}

} // namespace

std::vector<float> bordersBetween(const std::vector<std::vector<Entry>>& rows) {
    const std::vector<float> borders = valleys(rows);
    if (borders.size() >= mostColumns)
        return {};
    // A heading that is aligned otherwise than its figures makes two columns that no row fills together.
    std::vector<std::size_t> filled(borders.size() + 1);
    std::vector<bool> together(borders.size() + 1);
    for (const auto& row : rows) {
        std::size_t before = SIZE_MAX - 1;
        for (const Entry& entry : row) {
            const auto column = static_cast<std::size_t>(
                std::upper_bound(borders.begin(), borders.end(), entry.box.midX()) - borders.begin());
            ++filled[column];
            if (column == before + 1)
                together[before] = true;
            before = column;
        }
    }
    std::vector<float> kept;
    for (std::size_t i = 0; i < borders.size(); ++i)
        if (together[i] || std::min(filled[i], filled[i + 1]) > 1)
            kept.push_back(borders[i]);
    return kept;
}

} // namespace chunkscope::pdf
