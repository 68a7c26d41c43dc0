#include "core/read/pdf/ocr/missed_cells.h"

#include "core/read/pdf/layout/upright_sheets.h"
#include "core/read/pdf/ocr/scan_image.h"

#include <utility>

namespace chunkscope::pdf {

namespace {

// In points.
/// Keeps a cell's own rules out of its picture.
constexpr float inset = 2.5F;
/// A smaller cell holds no letter, and a taller box is a figure's frame.
constexpr float smallestCell = 10;
constexpr float tallestCell = 216;
/// A page with more is graph paper.
constexpr std::size_t mostCells = 1000;
/// Below it, what was read is a tick or dirt.
constexpr float leastConfidence = 60;

std::vector<Box> cellsOf(const Sheet& sheet) {
    std::vector<Box> cells;
    for (auto top = sheet.levelRules.begin(); top != sheet.levelRules.end() && cells.size() < mostCells; ++top) {
        const Rule* left = nullptr;
        for (const Rule& right : sheet.uprightRules) {
            if (!right.covers(top->at + inset) || !right.covers(top->at + smallestCell))
                continue;
            const Rule* before = std::exchange(left, &right);
            if (before == nullptr || right.at - before->at < smallestCell)
                continue;
            const auto spans = [&](const Rule& rule) {
                return rule.covers(before->at + 2 * inset) && rule.covers(right.at - 2 * inset);
            };
            const auto bottom =
                spans(*top) ? std::find_if(top + 1, sheet.levelRules.end(), spans) : sheet.levelRules.end();
            if (bottom != sheet.levelRules.end() && bottom->at - top->at >= smallestCell &&
                bottom->at - top->at <= tallestCell && right.covers(bottom->at - 2 * inset))
                cells.push_back({before->at, top->at, right.at, bottom->at});
        }
    }
    return cells;
}

Box scaled(const Box& box, float factor) {
    return {box.left * factor, box.top * factor, box.right * factor, box.bottom * factor};
}

PageImage partOf(const PageImage& image, const Box& box) {
    PageImage part{static_cast<int>(box.width()), static_cast<int>(box.height()), 1, {}};
    const std::uint8_t* row = image.pixels.data() + static_cast<std::ptrdiff_t>(box.top) * image.width +
                              static_cast<std::ptrdiff_t>(box.left);
    for (int y = 0; y < part.height; ++y, row += image.width)
        part.pixels.insert(part.pixels.end(), row, row + part.width);
    return part;
}

} // namespace

void addMissedCells(Recognition& lines, Recognizer& text, const PageImage& image, int dpi,
                    const std::function<bool(double)>& goOn) {
    const float pixels = static_cast<float>(dpi) / 72;
    std::vector<Box> strokes = strokesIn(image, dpi);
    for (Box& stroke : strokes)
        stroke = scaled(stroke, 1 / pixels);
    Sheet ruled;
    setRules(ruled, strokes);
    for (const Box& cell : cellsOf(ruled)) {
        const Box box = scaled(cell.grown(-inset), pixels);
        const bool read = std::any_of(lines.begin(), lines.end(), [&](const RecognizedLine& line) {
            return std::any_of(line.words.begin(), line.words.end(),
                               [&](const RecognizedWord& word) { return word.text != "|" && box.touches(word.box); });
        });
        const PageImage part = read ? PageImage() : partOf(image, box);
        if (read || isBlank(part) || !goOn(0))
            continue;
        for (RecognizedLine& line : text.recognize(part, dpi, goOn, Recognizer::Extent::Block)) {
            std::erase_if(line.words, [](const RecognizedWord& word) { return word.confidence < leastConfidence; });
            for (RecognizedWord& word : line.words)
                word.box = {word.box.left + box.left, word.box.top + box.top, word.box.right + box.left,
                            word.box.bottom + box.top};
            line.baseX += box.left;
            line.baseY += box.top;
            if (!line.words.empty())
                lines.push_back(std::move(line));
        }
    }
}

} // namespace chunkscope::pdf
