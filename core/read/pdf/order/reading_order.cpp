#include "core/read/pdf/order/reading_order.h"

namespace chunkscope::pdf {

namespace {

/// A step down of more ems than this may have passed over text that is drawn at another time.
constexpr float longestStep = 2.2F;

/// Lines that were drawn one after another, moving the way that a reader does.
struct Run {
    std::size_t first = 0;
    std::size_t end = 0;
    Box box;
};

bool follows(const Line& before, const Line& line) {
    const float em = std::max(before.size, line.size);
    const float drop = line.baseline - before.baseline;
    if (onOneRow(before, line))
        return line.box.right > before.box.left || line.rightToLeft;
    return drop > 0 ? drop < longestStep * em : drop > -longestStep * em && line.box.left > before.box.right - em;
}

void sortFromTheTop(std::vector<Line>& lines) {
    std::vector<Run> runs;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (i == 0 || !follows(lines[i - 1], lines[i]))
            runs.push_back({i, i, {}});
        runs.back().end = i + 1;
        runs.back().box.add(lines[i].box);
    }
    std::stable_sort(runs.begin(), runs.end(), [](const Run& a, const Run& b) { return a.box.top < b.box.top; });

    std::vector<Line> sorted;
    sorted.reserve(lines.size());
    for (auto band = runs.begin(); band != runs.end();) {
        Box box = band->box;
        auto end = band + 1;
        for (; end != runs.end() && end->box.top < box.bottom - 0.4F * lines[end->first].size; ++end)
            box.add(end->box);
        std::sort(band, end, [](const Run& a, const Run& b) { return a.first < b.first; });
        Row members;
        float stacked = 0;
        for (auto run = band; run != end; ++run) {
            stacked = std::max(stacked, run == band ? 0 : run->box.overlapX(band->box) / std::max(box.width(), 1.0F));
            for (std::size_t i = run->first; i < run->end; ++i)
                members.push_back(&lines[i]);
        }
        if (end - band > 1) {
            // Runs that share rows piecemeal, as a form's labels and values do, or bullets and their items.
            const std::vector<Row> rows = rowsOf(members);
            const bool oneRowEach = std::all_of(band + 1, end, [](const Run& run) { return run.end - run.first == 1; });
            const bool narrow = std::any_of(band, end, [&](const Run& run) {
                return run.box.width() < 2 * lines[run.first].size && run.box.left <= box.left;
            });
            if (rows.size() == 1 || (oneRowEach && stacked > 0.5F) || narrow) {
                members.clear();
                for (const Row& row : rows)
                    members.insert(members.end(), row.begin(), row.end());
            }
        }
        for (const Line* line : members)
            sorted.push_back(std::move(lines[static_cast<std::size_t>(line - lines.data())]));
        band = end;
    }
    lines = std::move(sorted);
}

} // namespace

std::vector<Line> rowsInReadingOrder(std::vector<Line> lines, bool trustOrder) {
    std::sort(lines.begin(), lines.end(), [](const Line& a, const Line& b) { return a.order < b.order; });
    if (!trustOrder)
        sortFromTheTop(lines);
    std::vector<Line> rows;
    for (auto start = lines.begin(); start != lines.end();) {
        auto widest = start;
        auto end = start + 1;
        for (; end != lines.end(); ++end) {
            // The parts of a fraction stand off the row, but still overlap it.
            const bool beside = widest->box.overlapY(end->box) > 0.25F * std::min(widest->size, end->size) &&
                                widest->box.overlapX(end->box) < widest->size;
            if (!onOneRow(*widest, *end) && !beside)
                break;
            if (end->box.width() > widest->box.width())
                widest = end;
        }
        rows.push_back(joinedRow({std::make_move_iterator(start), std::make_move_iterator(end)}));
        start = end;
    }
    return rows;
}

} // namespace chunkscope::pdf
