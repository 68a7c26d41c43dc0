#include "core/read/pdf/layout/upright_sheets.h"

#include "core/read/pdf/layout/lines.h"
#include "core/read/pdf/layout/turn.h"
#include "core/read/pdf/layout/underscores.h"

#include <map>

namespace chunkscope::pdf {

namespace {

/// Strokes this near, in points, are one rule: a double line, or a border that is drawn cell by cell.
constexpr float ruleTolerance = 2.6F;
/// Shorter strokes are ticks, serifs of drawn letters and corners.
constexpr float shortestRule = 5;
/// More rules in one direction are a map or a hatching, not tables.
constexpr std::size_t mostRules = 1500;
/// Fewer glyphs in another direction are labels, stamps or column heads.
constexpr std::size_t glyphsOfABody = 250;
/// A drawing over more of the page than this is its background.
constexpr float backgroundShare = 0.6F;
/// More dots than this are a scatter plot.
constexpr std::size_t mostBullets = 100;
/// How far a bullet stands from its text at most, in ems.
constexpr float bulletReach = 1.6F;

std::vector<Rule> joinedRules(std::vector<Rule> strokes) {
    std::sort(strokes.begin(), strokes.end(), [](const Rule& a, const Rule& b) { return a.at < b.at; });
    std::vector<Rule> rules;
    for (auto run = strokes.begin(); run != strokes.end();) {
        const float at = run->at;
        const auto end =
            std::find_if(run, strokes.end(), [&](const Rule& rule) { return rule.at > at + ruleTolerance; });
        std::sort(run, end, [](const Rule& a, const Rule& b) { return a.from < b.from; });
        while (run != end) {
            Rule rule{at, run->from, run->to};
            for (++run; run != end && run->from <= rule.to + ruleTolerance; ++run)
                rule.to = std::max(rule.to, run->to);
            if (rule.length() >= shortestRule)
                rules.push_back(rule);
        }
    }
    return rules.size() > mostRules ? std::vector<Rule>() : rules;
}

/// Browsers draw their bullets as shapes.
void addDrawnBullets(std::vector<Line>& lines, const PageMarks& marks, int angle) {
    if (marks.dots.size() > mostBullets)
        return;
    for (const Box& shown : marks.dots) {
        const Box dot = Turn(angle)(shown);
        for (Line& line : lines) {
            const float gap = line.box.left - dot.right;
            if (gap > 0 && gap < bulletReach * line.size && dot.width() < line.size / 2 && !line.rightToLeft &&
                dot.top > line.box.top && dot.bottom < line.baseline + 0.5F) {
                const Box box{dot.left, line.box.top, dot.right, line.box.bottom};
                line.words.insert(line.words.begin(), {"•", box, {}, line.baseline, line.size});
                line.box.add(box);
                break;
            }
        }
    }
}

std::vector<Line> linesAt(int angle, std::vector<Glyph> glyphs, const PageMarks& marks, std::uint32_t page) {
    const Turn turn(angle);
    for (Glyph& glyph : glyphs) {
        const float x = turn.x(glyph.x, glyph.y);
        glyph.y = turn.y(glyph.x, glyph.y);
        glyph.x = x;
    }
    std::vector<Line> lines = linesOf(std::move(glyphs));
    addDrawnBullets(lines, marks, angle);
    if (angle == 0)
        addDrawnUnderscores(lines, marks.strokes);
    const Turn back(-angle);
    for (Line& line : lines)
        for (Word& word : line.words) {
            word.page = page;
            word.shown = sharesOf(angle == 0 ? word.box : back(word.box), marks.width, marks.height);
        }
    return lines;
}

Sheet sheetAt(int angle, std::vector<Line> lines, const PageMarks& marks, std::uint32_t page) {
    const Turn turn(angle);
    Sheet sheet{page, turn({0, 0, marks.width, marks.height}), std::move(lines)};
    std::vector<Box> strokes(marks.strokes.size());
    std::transform(marks.strokes.begin(), marks.strokes.end(), strokes.begin(), turn);
    if (angle % 90 == 0)
        setRules(sheet, strokes);
    for (const Box& drawing : marks.drawings)
        if (drawing.area() < backgroundShare * marks.width * marks.height)
            sheet.drawings.push_back(turn(drawing));
    return sheet;
}

bool standsApart(const std::vector<Line>& lines, const Turn& turn, const Sheet& sheet) {
    Box all;
    for (const Line& line : lines)
        all.add(turn(line.box));
    // A single line, however long, is a stamp along the margin.
    return std::min(all.width(), all.height()) > 0.15F * sheet.bounds.width() &&
           std::none_of(sheet.lines.begin(), sheet.lines.end(),
                        [&](const Line& line) { return all.holdsMiddleOf(line.box); });
}

void addSideways(Sheet& sheet, const std::vector<Line>& lines, const Turn& turn) {
    for (const Row& row : rowsOf(lines)) {
        for (const Line* original : row) {
            Line line = *original;
            for (Word& word : line.words) {
                word.box = turn(word.box);
                word.baseline = word.box.midY();
            }
            line.measure();
            line.sideways = true;
            line.order = sheet.lines.size();
            sheet.lines.push_back(std::move(line));
        }
    }
}

} // namespace

void setRules(Sheet& sheet, const std::vector<Box>& strokes) {
    std::vector<Rule> level;
    std::vector<Rule> upright;
    for (const Box& box : strokes) {
        if (box.width() > box.height())
            level.push_back({box.midY(), box.left, box.right});
        else if (box.height() > 0)
            upright.push_back({box.midX(), box.top, box.bottom});
    }
    sheet.levelRules = joinedRules(std::move(level));
    sheet.uprightRules = joinedRules(std::move(upright));
}

std::vector<Sheet> uprightSheets(PageMarks marks, std::uint32_t page) {
    if (marks.glyphs.empty())
        return {};
    std::map<int, std::vector<Glyph>> byAngle;
    const int first = marks.glyphs.front().angle;
    if (std::all_of(marks.glyphs.begin(), marks.glyphs.end(), [&](const Glyph& glyph) { return glyph.angle == first; }))
        byAngle[first] = std::move(marks.glyphs);
    else
        for (const Glyph& glyph : marks.glyphs)
            byAngle[glyph.angle].push_back(glyph);
    const int main = std::max_element(byAngle.begin(), byAngle.end(), [](const auto& a, const auto& b) {
                         return a.second.size() < b.second.size();
                     })->first;

    std::vector<Sheet> sheets;
    sheets.push_back(sheetAt(main, linesAt(main, std::move(byAngle[main]), marks, page), marks, page));
    byAngle.erase(main);
    for (auto& [angle, glyphs] : byAngle) {
        const bool many = glyphs.size() >= glyphsOfABody && angle % 90 == 0;
        std::vector<Line> lines = linesAt(angle, std::move(glyphs), marks, page);
        const Turn toMain(main - angle);
        if (many && standsApart(lines, toMain, sheets.front()))
            sheets.push_back(sheetAt(angle, std::move(lines), marks, page));
        else
            addSideways(sheets.front(), lines, toMain);
    }
    return sheets;
}

} // namespace chunkscope::pdf
