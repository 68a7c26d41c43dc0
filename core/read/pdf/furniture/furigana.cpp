#include "core/read/pdf/furniture/furniture.h"
#include "core/read/pdf/page/text_shape.h"

namespace chunkscope::pdf {

namespace {

/// Furigana are about half as large as the text that they explain.
constexpr float largestFurigana = 0.68F;
/// In ems of that text: how far above its baseline theirs lies.
constexpr float lowestFurigana = 0.6F;
constexpr float highestFurigana = 1.45F;

/// Kana, or the Bopomofo that explain Chinese.
bool isPhonetic(const Word& word) {
    const char32_t first = firstOf(word.text);
    return (first >= 0x3041 && first <= 0x312F) || isOneOf(first, U"ˊˇˋ˙");
}

bool explains(const Line& reading, const Line& text) {
    const float rise = (text.baseline - reading.baseline) / text.size;
    return reading.size <= largestFurigana * text.size && rise > lowestFurigana && rise < highestFurigana &&
           std::any_of(
               text.words.begin(), text.words.end(),
               [&](const Word& word) {
                   return word.box.overlapX(reading.box) > 0 && isSquareGlyph(firstOf(word.text)) && !isPhonetic(word);
               });
}

} // namespace

void separateFurigana(Sheet& sheet) {
    std::vector<bool> taken(sheet.lines.size());
    std::vector<Line> readings;
    for (std::size_t i = 0; i < sheet.lines.size(); ++i) {
        const Line& line = sheet.lines[i];
        taken[i] =
            std::all_of(line.words.begin(), line.words.end(), isPhonetic) &&
            std::any_of(sheet.lines.begin(), sheet.lines.end(), [&](const Line& text) { return explains(line, text); });
        if (taken[i])
            readings.push_back(line);
    }
    if (readings.empty())
        return;
    removeLines(sheet.lines, taken);
    sheet.footers.push_back(joinedRow(std::move(readings)));
}

} // namespace chunkscope::pdf
