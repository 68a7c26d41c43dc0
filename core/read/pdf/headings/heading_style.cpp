#include "core/read/pdf/headings/heading_style.h"

#include "core/base/utf8.h"
#include "core/read/pdf/page/body_type.h"
#include "core/read/pdf/page/text_shape.h"

#include <cmath>

namespace chunkscope::pdf {

namespace {

/// Fewer capitals are an abbreviation, which a heading in any style may be.
constexpr std::size_t fewestCapitals = 5;

bool isInCapitals(std::string_view text) {
    std::size_t upper = 0;
    std::size_t lower = 0;
    for (std::size_t at = 0; at < text.size(); at += decodeAt(text, at).size) {
        upper += isUpper(decodeAt(text, at).point) ? 1 : 0;
        lower += isLower(decodeAt(text, at).point) ? 1 : 0;
    }
    return upper >= fewestCapitals && 10 * lower < upper;
}

} // namespace

HeadingStyle styleOf(const DraftBlock& block) {
    const Line& line = block.lines.front();
    // Code and variables in a heading have a size, weight and slant of their own.
    Line plain;
    std::copy_if(line.words.begin(), line.words.end(), std::back_inserter(plain.words),
                 [](const Word& word) { return !word.monospaced && !word.math && countLetters(word.text) > 1; });
    if (!plain.words.empty())
        plain.measure();
    const Line& typical = plain.words.empty() ? line : plain;
    return {sizeClass(typical.size), typical.bold, isInCapitals(block.text()), block.underlined, !typical.italic};
}

int numberDepth(const DraftBlock& block) {
    std::string_view word = block.lines.front().words.front().text;
    const bool hasStop = word.ends_with('.');
    word.remove_suffix(hasStop ? 1 : 0);
    if (block.lines.front().words.size() < 2 || word.empty())
        return 0;
    if (hasStop && word.find_first_not_of("IVX") == std::string_view::npos)
        return 1;
    const std::size_t from = word.size() > 2 && word[1] == '.' ? 1 : 0;
    if (word.substr(0, word.find('.')).size() > 2 ||
        word.find_first_not_of("0123456789.", from) != std::string_view::npos)
        return 0;
    return 1 + static_cast<int>(std::count(word.begin(), word.end(), '.'));
}

bool isLettered(const DraftBlock& block) {
    const std::vector<Word>& words = block.lines.front().words;
    return words.size() > 1 && words[0].text.size() == 2 && words[0].text[1] == '.' && isUpper(firstOf(words[0].text));
}

bool isCentred(const DraftBlock& block) {
    const Line& line = block.lines.front();
    return std::abs(line.box.midX() - block.column.midX()) < 1.5F * line.size &&
           line.box.left > block.column.left + 2 * line.size;
}

bool isBodyText(const DraftBlock& block) {
    if (block.kind != BlockKind::Paragraph)
        return block.kind != BlockKind::Heading && block.kind != BlockKind::Furniture;
    const Line& first = block.lines.front();
    return !block.inDrawing && !startsCaption(first) &&
           ((isProse(first) && block.lines.size() > 1 && !isCentred(block)) ||
            (endsSentence(block.lines.back()) && !isInTitleCase(block)));
}

bool isInTitleCase(const DraftBlock& block) {
    // Articles and prepositions are shorter.
    constexpr std::size_t longWord = 5;
    std::size_t capitalised = 0;
    std::size_t others = 0;
    for (const Line& line : block.lines) {
        for (const Word& word : line.words) {
            capitalised += isUpper(firstOf(word.text)) ? 1 : 0;
            others += startsLower(word.text) && word.text.size() >= longWord ? 1 : 0;
        }
    }
    return capitalised > 1 && capitalised >= 4 * others;
}

const DraftBlock* blockAfter(const std::vector<DraftBlock>& blocks, std::size_t index) {
    while (++index < blocks.size())
        if (blocks[index].kind != BlockKind::Furniture)
            return &blocks[index];
    return nullptr;
}

} // namespace chunkscope::pdf
