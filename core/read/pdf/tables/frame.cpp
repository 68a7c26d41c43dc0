#include "core/read/pdf/tables/frame.h"

#include "core/read/pdf/page/text_shape.h"

#include <cmath>
#include <map>
#include <numeric>

namespace chunkscope::pdf {

namespace {

/// Rules that come this near, in points, meet.
constexpr float reach = 3;
/// The ends of a table's level rules agree this well, in points.
constexpr float sameEnds = 6;
/// Shorter level rules are underlines and fraction bars.
constexpr float shortestTableRule = 70;
/// Rules this near, in points, with nothing between them, are a double rule.
constexpr float doubleRule = 7;
/// A band up to this many ems high, with one entry, is a label inside a table and not a title between two.
constexpr float labelHeight = 2.2F;
/// The share of a band's rows that must have several cells.
constexpr float celledShare = 0.3F;
/// A line over this share of the width leaves no room for columns.
constexpr float spanningShare = 0.75F;
/// The share of a box that a chart's curves or pictures reach over.
constexpr float drawingShare = 0.25F;

class Groups {
public:
    explicit Groups(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

    std::size_t of(std::size_t member) {
        while (parents_[member] != member)
            member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    void join(std::size_t a, std::size_t b) { parents_[of(a)] = of(b); }

private:
    std::vector<std::size_t> parents_;
};

enum class Content { Columns, Label, Other };

Content contentOf(const Box& band, const std::vector<const Line*>& fromTheTop, const Sheet& sheet,
                  bool monospacedBody) {
    Row inside;
    auto it = std::partition_point(fromTheTop.begin(), fromTheTop.end(),
                                   [&](const Line* line) { return line->box.midY() < band.top; });
    for (; it != fromTheTop.end() && (*it)->box.midY() < band.bottom; ++it) {
        const Line& line = **it;
        if (line.box.overlapX(band) <= 0)
            continue;
        if (line.box.overlapX(band) < line.box.width() - 2 * line.size ||
            (startsCaption(line) && line.words.size() > 3) || line.tag.role == Tag::Role::Heading)
            return Content::Other;
        inside.push_back(&line);
    }
    if (inside.empty())
        return band.height() < doubleRule ? Content::Label : Content::Other;
    const bool code =
        !monospacedBody && std::all_of(inside.begin(), inside.end(), [](auto* line) { return line->monospaced; });
    if (code || holdsDrawing(sheet, band))
        return Content::Other;

    const std::vector<Row> rows = rowsOf(inside);
    float celled = 0;
    float spanning = 0;
    float onlyProse = 0;
    for (const Row& row : rows) {
        celled += hasCells(row) ? 1 : 0;
        spanning += row.size() == 1 && row.front()->box.width() > spanningShare * band.width() ? 1 : 0;
        onlyProse += isProse(*row.front()) && isProse(*row.back()) ? 1 : 0;
    }
    const auto all = static_cast<float>(rows.size());
    if (celled == 0)
        return all == 1 && band.height() < labelHeight * inside.front()->size ? Content::Label : Content::Other;
    // Columns of running text between a page's header rule and its footer rule.
    const bool running = all >= 8 && onlyProse > all / 2;
    return celled >= celledShare * all && spanning <= all / 8 && !running ? Content::Columns : Content::Other;
}

void joinBands(Groups& groups, const std::vector<bool>& crossed, const Sheet& sheet, bool monospacedBody) {
    const std::vector<Rule>& rules = sheet.levelRules;
    std::vector<const Line*> fromTheTop;
    fromTheTop.reserve(sheet.lines.size());
    for (const Line& line : sheet.lines)
        fromTheTop.push_back(&line);
    std::sort(fromTheTop.begin(), fromTheTop.end(), [](auto* a, auto* b) { return a->box.midY() < b->box.midY(); });

    // For a rule under a label: the last rule above it that closed a band of columns.
    std::map<std::size_t, std::size_t> waiting;
    std::vector<bool> closesColumns(rules.size());
    // Two grids that each draw several rows of cells are two tables, whatever stands between them.
    std::map<std::size_t, std::size_t> rulesInGroup;
    for (std::size_t i = 0; i < rules.size(); ++i)
        ++rulesInGroup[groups.of(i)];
    std::vector<bool> isInGrid(rules.size());
    for (std::size_t i = 0; i < rules.size(); ++i)
        isInGrid[i] = rulesInGroup[groups.of(i)] > 3;
    for (std::size_t upper = 0; upper < rules.size(); ++upper) {
        const Rule& rule = rules[upper];
        std::size_t lower = upper + 1;
        while (lower < rules.size() &&
               (std::abs(rules[lower].from - rule.from) > sameEnds || std::abs(rules[lower].to - rule.to) > sameEnds))
            ++lower;
        if (lower == rules.size() || rule.length() < shortestTableRule)
            continue;
        if (groups.of(upper) == groups.of(lower)) {
            closesColumns[lower] = true;
            continue;
        }
        if (isInGrid[upper] && isInGrid[lower])
            continue;
        const Content content =
            contentOf({rule.from, rule.at, rule.to, rules[lower].at}, fromTheTop, sheet, monospacedBody);
        const auto above = waiting.find(upper);
        if (content == Content::Columns) {
            groups.join(upper, lower);
            closesColumns[lower] = true;
            if (above != waiting.end())
                groups.join(upper, above->second);
        } else if (content == Content::Label && !(crossed[upper] && crossed[lower])) {
            if (closesColumns[upper] || above != waiting.end())
                waiting[lower] = closesColumns[upper] ? upper : above->second;
        }
    }
}

} // namespace

bool hasCells(const Row& row) {
    if (row.front()->tag.role == Tag::Role::Heading)
        return false;
    if (row.size() != 2)
        return row.size() > 2;
    const auto isMarker = [](const Line* line) {
        const std::string& word = line->words.front().text;
        return line->words.size() == 1 &&
               (isBullet(word) || isCheckMark(word) || isEnumerator(word) || word.front() == '[');
    };
    const bool numberedFormula =
        isMarker(row.back()) && row.back()->words.front().text.size() > 1 && countOperators(row.front()->text()) > 0;
    // "Item 7." and its title, which a table of contents would follow with a page number.
    const bool heading = row.front()->words.size() == 2 && divisionRank(*row.front()) > 0 && row.front()->bold &&
                         row.back()->bold && !isNumeric(row.back()->words.back().text);
    return !isMarker(row.front()) && !numberedFormula && !heading;
}

bool holdsDrawing(const Sheet& sheet, const Box& box) {
    float covered = 0;
    // A drawing that holds the whole box is a backdrop, such as a panel with round corners.
    for (const Box& drawing : sheet.drawings)
        if (const float area = drawing.common(box).area(); area < 0.98F * box.area())
            covered += area;
    return covered > drawingShare * box.area();
}

std::vector<Frame> framesOf(const Sheet& sheet, bool monospacedBody) {
    const std::vector<Rule>& level = sheet.levelRules;
    const std::vector<Rule>& upright = sheet.uprightRules;
    if (level.empty())
        return {};
    Groups groups(level.size() + upright.size());
    std::vector<bool> crossed(level.size());
    for (std::size_t l = 0; l < level.size(); ++l)
        for (std::size_t u = 0; u < upright.size(); ++u)
            if (upright[u].at > level[l].from - reach && upright[u].at < level[l].to + reach &&
                level[l].at > upright[u].from - reach && level[l].at < upright[u].to + reach) {
                groups.join(l, level.size() + u);
                crossed[l] = true;
            }
    joinBands(groups, crossed, sheet, monospacedBody);

    std::map<std::size_t, Frame> found;
    for (std::size_t l = 0; l < level.size(); ++l) {
        Frame& frame = found[groups.of(l)];
        frame.level.push_back(level[l]);
        frame.box.add({level[l].from, level[l].at, level[l].to, level[l].at});
    }
    for (std::size_t u = 0; u < upright.size(); ++u) {
        Frame& frame = found[groups.of(level.size() + u)];
        frame.upright.push_back(upright[u]);
        frame.box.add({upright[u].at, upright[u].from, upright[u].at, upright[u].to});
    }
    std::vector<Frame> frames;
    for (auto& [group, frame] : found)
        if (!frame.level.empty() && frame.level.size() + frame.upright.size() >= 2)
            frames.push_back(std::move(frame));
    std::stable_sort(frames.begin(), frames.end(),
                     [](const Frame& a, const Frame& b) { return a.box.area() < b.box.area(); });
    return frames;
}

} // namespace chunkscope::pdf
