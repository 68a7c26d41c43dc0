#include "core/read/pdf/page/sheet.h"

#include "core/base/utf8.h"
#include "core/text/letters.h"

#include <cmath>

namespace chunkscope::pdf {

namespace {

/// The share of a line's text that makes it bold or monospaced, which leaves room for a number or a symbol.
constexpr float nearlyAll = 0.85F;
/// Baselines nearer than this, in ems, are one row; an index is raised less, and the next line lies further.
constexpr float rowTolerance = 0.5F;
/// Lines that meet closer than this, in ems, continue one word.
constexpr float touching = 0.1F;

/// Typewriter fonts have no Chinese or Japanese, so a comment in code is set in another font.
bool isCodeWithForeignComment(const std::vector<Word>& words) {
    const auto other = std::find_if(words.begin(), words.end(), [](const Word& word) { return !word.monospaced; });
    return other != words.end() && isSquareGlyph(decodeAt(other->text, 0).point) &&
           std::any_of(words.begin(), other, [](const Word& word) { return word.text == "#" || word.text == "//"; });
}

} // namespace

void Line::measure() {
    box = {};
    std::size_t all = 0;
    std::size_t boldBytes = 0;
    std::size_t monospacedBytes = 0;
    std::size_t italicBytes = 0;
    std::size_t colouredBytes = 0;
    // A majority vote in one pass.
    const Word* typical = &words.front();
    std::ptrdiff_t lead = 0;
    for (const Word& word : words) {
        box.add(word.box);
        const std::size_t bytes = word.text.size();
        all += bytes;
        boldBytes += word.bold ? bytes : 0;
        monospacedBytes += word.monospaced ? bytes : 0;
        italicBytes += word.italic ? bytes : 0;
        colouredBytes += word.coloured ? bytes : 0;
        const bool same = std::abs(word.size - typical->size) < 0.05F * word.size;
        lead += same ? static_cast<std::ptrdiff_t>(bytes) : -static_cast<std::ptrdiff_t>(bytes);
        if (lead < 0 || (same && bytes > typical->text.size())) {
            typical = &word;
            lead = std::abs(lead);
        }
    }
    baseline = typical->baseline;
    size = typical->size;
    bold = static_cast<float>(boldBytes) >= nearlyAll * static_cast<float>(all);
    monospaced = static_cast<float>(monospacedBytes) >= nearlyAll * static_cast<float>(all) ||
                 (monospacedBytes > 0 && isCodeWithForeignComment(words));
    italic = 3 * italicBytes > 2 * all;
    coloured = 3 * colouredBytes > 2 * all && !isLink;
    tag = typical->tag;
}

void Line::append(Line&& other) {
    other.words.front().glued = std::abs(box.overlapX(other.box)) < touching * size;
    box.add(other.box);
    words.insert(words.end(), std::make_move_iterator(other.words.begin()), std::make_move_iterator(other.words.end()));
}

std::string Line::text() const {
    std::string text;
    for (const Word& word : words) {
        if (!text.empty() && !word.glued)
            text += ' ';
        text += word.text;
    }
    return text;
}

bool onOneRow(const Line& a, const Line& b) {
    return std::abs(a.baseline - b.baseline) <
           rowTolerance * std::min(std::max(a.size, b.size), 1.6F * std::min(a.size, b.size));
}

std::vector<Row> rowsOf(std::vector<const Line*> lines) {
    std::stable_sort(lines.begin(), lines.end(),
                     [](const Line* a, const Line* b) { return a->baseline < b->baseline; });
    std::vector<Row> rows;
    const Line* largest = nullptr;
    for (const Line* line : lines) {
        if (largest == nullptr || !onOneRow(*largest, *line)) {
            rows.emplace_back();
            largest = line;
        } else if (line->size > 1.1F * largest->size) {
            largest = line;
        }
        rows.back().push_back(line);
    }
    for (Row& row : rows)
        std::stable_sort(row.begin(), row.end(),
                         [](const Line* a, const Line* b) { return a->box.left < b->box.left; });
    return rows;
}

std::vector<Row> rowsOf(const std::vector<Line>& lines) {
    std::vector<const Line*> all;
    all.reserve(lines.size());
    for (const Line& line : lines)
        all.push_back(&line);
    return rowsOf(std::move(all));
}

Box boxOf(const Row& row) {
    Box box;
    for (const Line* line : row)
        box.add(line->box);
    return box;
}

Line joinedRow(std::vector<Line> row) {
    if (row.size() == 1)
        return std::move(row.front());
    const bool rightToLeft = mostlyRightToLeft(row);
    if (rightToLeft)
        std::sort(row.begin(), row.end(), [](const Line& a, const Line& b) { return a.box.right > b.box.right; });
    Line joined = std::move(row.front());
    for (std::size_t i = 1; i < row.size(); ++i)
        joined.append(std::move(row[i]));
    joined.rightToLeft = rightToLeft;
    joined.measure();
    return joined;
}

void removeLines(std::vector<Line>& lines, const std::vector<bool>& taken) {
    std::vector<Line> kept;
    kept.reserve(lines.size());
    for (std::size_t i = 0; i < lines.size(); ++i)
        if (!taken[i])
            kept.push_back(std::move(lines[i]));
    lines = std::move(kept);
}

bool mostlyRightToLeft(const std::vector<Line>& lines) {
    float lead = 0;
    for (const Line& line : lines)
        lead += line.rightToLeft ? 2 * line.box.width() : -line.box.width();
    return lead > 0;
}

} // namespace chunkscope::pdf
