#include "core/read/pdf/layout/underscores.h"

#include "core/read/pdf/page/text_shape.h"

namespace chunkscope::pdf {

namespace {

/// In points. Longer strokes are underlines and rules.
constexpr float longestUnderscore = 12;
/// How far from the baseline it lies at most, in ems.
constexpr float offBaseline = 0.15F;
/// More short strokes than this along one line of text are a dashed rule.
constexpr std::ptrdiff_t mostOnALine = 40;

bool links(const Box& stroke, const Word& before, const Word& after) {
    const float slack = 0.1F * after.size;
    const bool written = !folded(before.text).empty() && !folded(after.text).empty();
    return written && stroke.left > before.box.right - slack && stroke.right < after.box.left + slack &&
           2 * stroke.width() > after.box.left - before.box.right && stroke.width() > 2 * slack;
}

/// From the top. A stroke that continues another is the part of an underline that lies under a space.
std::vector<Box> loneShortStrokes(std::vector<Box> strokes) {
    std::erase_if(strokes, [](const Box& box) { return box.height() > 0; });
    std::sort(strokes.begin(), strokes.end(),
              [](const Box& a, const Box& b) { return a.top != b.top ? a.top < b.top : a.left < b.left; });
    std::vector<Box> lone;
    for (std::size_t i = 0; i < strokes.size(); ++i) {
        const auto continues = [&](std::size_t other) {
            return other < strokes.size() && strokes[other].grown(0.15F).touches(strokes[i]);
        };
        if (strokes[i].width() <= longestUnderscore && !continues(i - 1) && !continues(i + 1))
            lone.push_back(strokes[i]);
    }
    return lone;
}

} // namespace

void addDrawnUnderscores(std::vector<Line>& lines, std::vector<Box> strokes) {
    strokes = loneShortStrokes(std::move(strokes));
    for (Line& line : lines) {
        const auto firstBelow = [&](float ems) {
            return std::partition_point(strokes.begin(), strokes.end(),
                                        [&](const Box& box) { return box.top < line.baseline + ems * line.size; });
        };
        const auto first = firstBelow(-offBaseline);
        const auto end = firstBelow(offBaseline);
        if (first == end || end - first > mostOnALine || line.rightToLeft)
            continue;
        std::vector<Word> words;
        for (Word& word : line.words) {
            if (words.empty() ||
                std::none_of(first, end, [&](const Box& stroke) { return links(stroke, words.back(), word); })) {
                words.push_back(std::move(word));
                continue;
            }
            words.back().text.append("_").append(word.text);
            words.back().box.add(word.box);
        }
        line.words = std::move(words);
    }
}

} // namespace chunkscope::pdf
