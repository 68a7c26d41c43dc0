#include "core/read/pdf/ocr/recognized_sheet.h"

#include "core/read/pdf/layout/upright_sheets.h"
#include "core/read/pdf/ocr/scan_image.h"
#include "core/read/pdf/page/text_shape.h"
#include "core/read/pdf/page/turn.h"

namespace chunkscope::pdf {

namespace {

/// In ems. Boxes hug the ink and old print is loosely justified, so this is wider than the gap in a text layer.
constexpr float recognizedLineGap = 1.5F;
/// A line within this share of its neighbours' size has their size; the rest is the error of measuring.
constexpr float sizeNoise = 0.25F;
/// With more slope than this a rule is no longer one row of pixels.
constexpr float levelEnough = 0.01F;

float median(std::vector<float> values) {
    if (values.empty())
        return 0;
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

std::vector<float> steadySizes(const Recognition& lines) {
    std::vector<float> sizes;
    std::vector<float> weighted;
    for (const RecognizedLine& line : lines) {
        sizes.push_back(line.size);
        weighted.insert(weighted.end(), line.words.size(), line.size);
    }
    const float usual = median(weighted);
    for (std::size_t first = 0; first < lines.size();) {
        std::size_t end = first + 1;
        while (end < lines.size() && !lines[end].startsBlock)
            ++end;
        float ofBlock = median({sizes.data() + first, sizes.data() + end});
        ofBlock = std::abs(ofBlock - usual) < sizeNoise / 2 * usual ? usual : ofBlock;
        for (; first < end; ++first)
            sizes[first] = std::abs(sizes[first] - ofBlock) < sizeNoise * ofBlock ? ofBlock : sizes[first];
    }
    return sizes;
}

/// Shares of the upright image as shares of the page that lay turned.
Box asShown(Box box, int quarters) {
    for (int i = 0; i < quarters; ++i)
        box = {1 - box.bottom, box.left, 1 - box.top, box.right};
    return box;
}

/// Tesseract's English knows no bullet, and takes it for a round sign. Unlike that, a bullet floats above the baseline.
bool isMisreadBullet(const RecognizedLine& line, float size) {
    constexpr std::array<std::string_view, 6> lookalikes{"¢", "°", "©", "®", "e", "o"};
    const RecognizedWord& first = line.words.front();
    const float baseline = line.baseY + line.slope * (first.box.midX() - line.baseX);
    return line.words.size() > 1 && std::find(lookalikes.begin(), lookalikes.end(), first.text) != lookalikes.end() &&
           first.box.bottom < baseline - 0.06F * size;
}

/// Tesseract reads a table's upright rules as bars.
bool isRule(const Word& word, const Sheet& sheet) {
    return word.text == "|" && std::any_of(sheet.uprightRules.begin(), sheet.uprightRules.end(), [&](const Rule& rule) {
               return rule.covers(word.box.midY()) && std::abs(rule.at - word.box.midX()) < word.size / 2;
           });
}

} // namespace

Sheet recognizedSheet(const Recognition& lines, const PageImage& upright, int dpi, int quarters, const Skew& skew,
                      std::uint32_t page) {
    const float points = 72 / static_cast<float>(dpi);
    const auto width = static_cast<float>(upright.width);
    const auto height = static_cast<float>(upright.height);
    std::vector<float> slopes;
    for (const RecognizedLine& line : lines)
        slopes.insert(slopes.end(), line.words.size(), line.slope);
    const float slope = median(slopes);
    const auto levelX = [&](float x, float y) { return (x + slope * (y - height / 2)) * points; };
    const auto levelY = [&](float x, float y) { return (y - slope * (x - width / 2)) * points; };

    Sheet sheet{.page = page, .bounds = {0, 0, width * points, height * points}, .recognized = true};
    if (std::abs(slope) < levelEnough) {
        std::vector<Box> strokes = strokesIn(upright, dpi);
        for (Box& box : strokes)
            box = {levelX(box.left, box.midY()), levelY(box.midX(), box.top), levelX(box.right, box.midY()),
                   levelY(box.midX(), box.bottom)};
        setRules(sheet, strokes);
    }
    const std::vector<float> sizes = steadySizes(lines);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const RecognizedLine& found = lines[i];
        const float size = sizes[i] * points;
        const float middle = (found.words.front().box.midX() + found.words.back().box.midX()) / 2;
        const float baseline = levelY(middle, found.baseY + found.slope * (middle - found.baseX));
        const std::size_t firstLine = sheet.lines.size();
        for (const RecognizedWord& part : found.words) {
            const Box& ink = part.box;
            Word word{part.text,
                      {levelX(ink.left, ink.midY()), found.sideways ? ink.top * points : baseline - ascent * size,
                       levelX(ink.right, ink.midY()), found.sideways ? ink.bottom * points : baseline + descent * size},
                      asShown(skew.original(sharesOf(ink, width, height)), quarters),
                      baseline,
                      size,
                      page};
            if (&part == &found.words.front() && isMisreadBullet(found, sizes[i]))
                word.text = "•";
            if (isRule(word, sheet))
                continue;
            if (sheet.lines.size() == firstLine ||
                -sheet.lines.back().words.back().box.overlapX(word.box) > recognizedLineGap * size)
                sheet.lines.push_back({.order = sheet.lines.size(), .sideways = found.sideways});
            Line& line = sheet.lines.back();
            word.glued = !line.words.empty() && isSquareGlyph(lastOf(line.words.back().text)) &&
                         isSquareGlyph(firstOf(word.text));
            line.rightToLeft = line.rightToLeft || isRightToLeft(firstOf(word.text));
            line.words.push_back(std::move(word));
        }
    }
    for (Line& line : sheet.lines)
        line.measure();
    return sheet;
}

} // namespace chunkscope::pdf
