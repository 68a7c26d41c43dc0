#include "core/read/pdf/layout/upright_sheets.h"

#include "core/read/pdf/layout/glyph_marks.h"
#include "core/read/pdf/layout/lines.h"
#include "core/read/pdf/layout/underscores.h"
#include "core/read/pdf/layout/vertical_text.h"
#include "core/read/pdf/page/turn.h"
#include "core/text/letters.h"

#include <map>
#include <utility>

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

/// How much text the glyphs are, in letters. One glyph of Chinese or Japanese says about as much as four.
std::size_t amountOf(const std::vector<Glyph>& glyphs) {
    const auto squares =
        std::count_if(glyphs.begin(), glyphs.end(), [](const Glyph& glyph) { return isSquareGlyph(glyph.point); });
    return glyphs.size() + 3 * static_cast<std::size_t>(squares);
}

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

/// The strokes that strike out text or draw a check box leave the marks, so that they are not taken for rules.
void applyMarks(std::vector<Glyph>& glyphs, PageMarks& marks, const Turn& turn) {
    std::vector<Box> strokes(marks.strokes.size());
    std::transform(marks.strokes.begin(), marks.strokes.end(), strokes.begin(), turn);
    const std::vector<bool> isStrike = markStruckGlyphs(glyphs, strokes);
    for (CheckBox& box : marks.checkBoxes)
        box.box = turn(box.box);
    const std::vector<Box> boxes = addCheckBoxes(glyphs, std::exchange(marks.checkBoxes, {}));
    std::size_t kept = 0;
    for (std::size_t i = 0; i < strokes.size(); ++i) {
        const auto isSideOf = [&](const Box& box) {
            return box.grown(1).holdsMiddleOf(strokes[i]) && strokes[i].width() + strokes[i].height() < box.width() + 2;
        };
        if (!isStrike[i] && std::none_of(boxes.begin(), boxes.end(), isSideOf))
            marks.strokes[kept++] = marks.strokes[i];
    }
    marks.strokes.resize(kept);
}

/// The colour of a link says nothing about the line's rank.
void markLinks(std::vector<Line>& lines, const std::vector<Box>& links) {
    for (Line& line : lines) {
        line.isLink = std::any_of(links.begin(), links.end(), [&](const Box& link) {
            return link.holdsMiddleOf(line.box) && link.width() > 0.6F * line.box.width();
        });
        line.coloured = line.coloured && !line.isLink;
    }
}

std::vector<Line> linesAt(int angle, std::vector<Glyph> glyphs, PageMarks& marks, std::uint32_t page) {
    const Turn turn(angle);
    for (Glyph& glyph : glyphs) {
        const float x = turn.x(glyph.x, glyph.y);
        glyph.y = turn.y(glyph.x, glyph.y);
        glyph.x = x;
    }
    if (angle % 90 == 0)
        applyMarks(glyphs, marks, turn);
    std::vector<Line> lines = linesOf(std::move(glyphs));
    addDrawnBullets(lines, marks, angle);
    if (angle == 0) {
        addDrawnUnderscores(lines, marks.strokes);
        markLinks(lines, marks.links);
    }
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

void addHiddenText(Sheet& sheet, const PageMarks& marks) {
    std::map<int, std::vector<Glyph>> byAngle;
    for (const Glyph& glyph : marks.hiddenGlyphs)
        byAngle[glyph.angle].push_back(glyph);
    PageMarks bare{marks.width, marks.height};
    for (auto& [angle, glyphs] : byAngle)
        for (Line& line : linesAt(angle, std::move(glyphs), bare, sheet.page))
            sheet.footers.push_back(std::move(line));
}

} // namespace

std::vector<Line> commentLines(const PageMarks& marks, std::uint32_t page) {
    std::vector<Line> lines;
    for (const Comment& comment : marks.comments) {
        const std::string text =
            "Comment" + (comment.author.empty() ? "" : " (" + comment.author + ")") + ": " + comment.text;
        const Box box = comment.box.empty() ? Box{0, 0, 0, 0} : comment.box;
        Line& line = lines.emplace_back();
        for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
            end = std::min(text.find(' ', start), text.size());
            line.words.push_back(
                {text.substr(start, end - start), box, sharesOf(box, marks.width, marks.height), box.bottom, 1, page});
        }
        line.measure();
    }
    return lines;
}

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
    findVerticalText(marks.glyphs);
    std::map<int, std::vector<Glyph>> byAngle;
    const int first = marks.glyphs.front().angle;
    if (std::all_of(marks.glyphs.begin(), marks.glyphs.end(), [&](const Glyph& glyph) { return glyph.angle == first; }))
        byAngle[first] = std::move(marks.glyphs);
    else
        for (const Glyph& glyph : marks.glyphs)
            byAngle[glyph.angle].push_back(glyph);
    const int main = std::max_element(byAngle.begin(), byAngle.end(), [](const auto& a, const auto& b) {
                         return amountOf(a.second) < amountOf(b.second);
                     })->first;

    std::vector<Sheet> sheets;
    sheets.push_back(sheetAt(main, linesAt(main, std::move(byAngle[main]), marks, page), marks, page));
    byAngle.erase(main);
    for (auto& [angle, glyphs] : byAngle) {
        const bool many = amountOf(glyphs) >= glyphsOfABody && angle % 90 == 0;
        std::vector<Line> lines = linesAt(angle, std::move(glyphs), marks, page);
        const Turn toMain(main - angle);
        if (many && standsApart(lines, toMain, sheets.front()))
            sheets.push_back(sheetAt(angle, std::move(lines), marks, page));
        else
            addSideways(sheets.front(), lines, toMain);
    }
    addHiddenText(sheets.front(), marks);
    return sheets;
}

} // namespace chunkscope::pdf
