#include "core/base/utf8.h"
#include "core/read/pdf/headings/heading_style.h"
#include "core/read/pdf/headings/steps.h"
#include "core/read/pdf/page/text_shape.h"

#include <cmath>

namespace chunkscope::pdf {

namespace {

// Times the body's size.
constexpr float largeSizeInScans = 1.35F;
constexpr float slightlyLarge = 1.06F;
/// Smaller bold type is a label or a note.
constexpr float smallestBold = 0.86F;
/// Small capitals count with the size of their small letters.
constexpr float smallestQuiet = 0.78F;

constexpr std::size_t mostLines = 3;
constexpr std::size_t mostCharacters = 160;
/// The titles that forms prescribe for their items are long.
constexpr std::size_t mostCharactersOfADivision = 240;
constexpr std::size_t mostQuietWords = 12;
/// In blocks: how far back the heading of a numbered section is sought.
constexpr std::size_t longestSection = 400;
/// In ems. A wider gap inside a line parts the headings of a table's columns.
constexpr float widestGapInAHeading = 2.5F;

bool hasCellGaps(const DraftBlock& block) {
    const Line& line = block.lines.front();
    // A tab may follow the number.
    const std::size_t from = divisionRank(line) > 0 ? 3 : countLetters(line.words.front().text) <= 3 ? 2 : 1;
    for (std::size_t i = from; i < line.words.size(); ++i)
        if (-line.words[i].box.overlapX(line.words[i - 1].box) > widestGapInAHeading * line.size)
            return true;
    return false;
}

/// It stands neither at the margin, nor in the middle, nor over text, as the heading of a column of figures does.
bool isOffToTheSide(const DraftBlock& block, const DraftBlock* next) {
    const Line& line = block.lines.front();
    const bool standsOverText = next != nullptr && !next->lines.empty() && isBodyText(*next) &&
                                std::abs(next->lines.front().box.left - line.box.left) < 2 * line.size;
    return !line.rightToLeft && line.box.left > block.column.left + block.column.width() / 4 && !isCentred(block) &&
           !standsOverText && numberDepth(block) == 0 && divisionRank(line) == 0;
}

/// "Theorem 3", "Example 2.1 (Circles)": one of many statements in a section, which does not hold what follows it.
bool opensStatement(const Line& line) {
    constexpr std::string_view labels = " theorem lemma corollary proposition definition remark example assumption "
                                        "satz korollar bemerkung beispiel théorème définition teorema ";
    return line.words.size() > 1 && isNumeric(line.words[1].text) &&
           labels.find(' ' + folded(line.words[0].text) + ' ') != std::string_view::npos;
}

bool readsAsHeading(const DraftBlock& block, const std::string& text) {
    const std::size_t characters = countCodePoints(text);
    const std::size_t letters = countLetters(text);
    const Line& first = block.lines.front();
    const bool isRemark = text.starts_with('(') && (text.ends_with(')') || !isEnumerator(first.words.front().text));
    return characters <= (divisionRank(first) > 0 ? mostCharactersOfADivision : mostCharacters) && letters >= 2 &&
           3 * letters > characters && !text.ends_with(',') && !text.ends_with(';') && !text.ends_with('-') &&
           text.find(leader) == std::string::npos && !block.inDrawing && !startsCaption(first) && !first.isFormula &&
           !hasCellGaps(block) && !isRemark;
}

class HeadingJudge {
public:
    HeadingJudge(const std::vector<DraftBlock>& blocks, const BodyType& body, bool recognized)
        : blocks_(blocks), body_(body), recognized_(recognized) {}

    bool isLoud(std::size_t index, const std::string& text) const {
        const DraftBlock& block = blocks_[index];
        const bool large = block.size() >= (recognized_ ? largeSizeInScans : largeSize) * body_.size();
        const bool sentence = (text.ends_with('.') || text.ends_with("。")) && (countWords(text) > 6 || !large) &&
                              numberDepth(block) == 0 && divisionRank(block.lines.front()) == 0;
        if (sentence || large)
            return !sentence;
        const bool startsWithCode = block.lines.front().words.front().monospaced;
        return isBold(block) && (!startsLower(text) || startsWithCode) && countOperators(text) == 0 &&
               !isOffToTheSide(block, blockAfter(blocks_, index)) && !opensStatement(block.lines.front());
    }

    /// "Item 7. Management's Discussion" in the body's type. In a table of contents a page number would follow.
    bool isPlainDivision(std::size_t index) const {
        const DraftBlock& block = blocks_[index];
        const std::vector<Word>& words = block.lines.front().words;
        if (divisionRank(block.lines.front()) == 0 || block.lines.front().isLink)
            return false;
        if (words.size() == 2)
            return block.lines.size() == 1 && (isUpper(lastOf(words[0].text)) || isCentred(block));
        const bool isSetOff = isOneOf(lastOf(words[1].text), U".:") || isOneOf(firstOf(words[2].text), U"-–—");
        return isSetOff && isInTitleCase(block) && !isNumeric(block.lines.back().words.back().text);
    }

    /// A line in the body's size and weight that is italic, coloured, underlined, in capitals or numbered, and that
    /// stands over text and nearer to it than to what is above.
    bool isQuiet(std::size_t index, const std::string& text) const {
        const DraftBlock& block = blocks_[index];
        const Line& line = block.lines.front();
        const DraftBlock* next = blockAfter(blocks_, index);
        const bool isNumbered = numberDepth(block) > 0 || isLettered(block);
        if (block.lines.size() > (isNumbered ? 2 : 1) || line.words.size() > mostQuietWords || line.isLink ||
            next == nullptr || block.size() < smallestQuiet * body_.size() || countOperators(text) > 0 ||
            (startsLower(text) && !line.words.front().monospaced) || isOffToTheSide(block, next) ||
            opensStatement(line) || isOneOf(lastOf(text), U".:!。：") || !isAlphanumeric(firstOf(text)) ||
            text.find("://") != std::string::npos)
            return false;
        const HeadingStyle style = styleOf(block);
        const bool isBodySize = block.size() > 0.95F * body_.size() || style.capitals || isNumbered;
        const bool isMarked = line.italic || line.coloured || style.underlined || style.capitals ||
                              (!recognized_ && block.size() >= slightlyLarge * body_.size()) ||
                              continuesNumbering(index);
        const bool headsText = next->kind == BlockKind::Heading ? isNumbered : isBodyText(*next);
        const bool isList = block.kind == BlockKind::ListItem && !style.capitals && !line.italic;
        return isBodySize && isMarked && headsText && !isList && keepsWithNext(index, *next);
    }

private:
    bool isBold(const DraftBlock& block) const {
        // Typewriter fonts often have no bold, so code in a heading stays light.
        const auto isBoldLine = [](const Line& line) {
            const auto isBoldOrCode = [](const Word& word) { return word.bold || word.monospaced || word.math; };
            return line.bold || (std::all_of(line.words.begin(), line.words.end(), isBoldOrCode) &&
                                 std::any_of(line.words.begin(), line.words.end(), [](const Word& word) {
                                     return word.bold && !word.monospaced && countLetters(word.text) > 1;
                                 }));
        };
        return !body_.bold() && block.size() >= smallestBold * body_.size() &&
               std::all_of(block.lines.begin(), block.lines.end(), isBoldLine);
    }

    /// "2.3" after a heading "2" or "2.1".
    bool continuesNumbering(std::size_t index) const {
        const auto sectionOf = [&](std::size_t i) {
            const std::string& number = blocks_[i].lines.front().words.front().text;
            return number.substr(0, number.find('.'));
        };
        if (numberDepth(blocks_[index]) < 2)
            return false;
        for (std::size_t back = 1; back <= std::min(index, longestSection); ++back)
            if (blocks_[index - back].kind == BlockKind::Heading && numberDepth(blocks_[index - back]) > 0)
                return sectionOf(index - back) == sectionOf(index);
        return false;
    }

    bool keepsWithNext(std::size_t index, const DraftBlock& next) const {
        const DraftBlock& block = blocks_[index];
        const auto gapBetween = [](const DraftBlock& upper, const DraftBlock& lower) {
            const float gap = (lower.lines.empty() ? lower.table.box : lower.lines.front().box).top -
                              (upper.lines.empty() ? upper.table.box : upper.lines.back().box).bottom;
            return upper.page == lower.page && gap > -1 ? gap : std::numeric_limits<float>::max();
        };
        if (index == 0 || blocks_[index - 1].kind == BlockKind::Heading)
            return true;
        const float above = gapBetween(blocks_[index - 1], block);
        return above > 0.5F * block.size() && above > gapBetween(block, next) - 0.15F * block.size();
    }

    const std::vector<DraftBlock>& blocks_;
    const BodyType& body_;
    bool recognized_;
};

} // namespace

bool isShortText(const DraftBlock& block) {
    if (block.kind != BlockKind::Paragraph && block.kind != BlockKind::ListItem)
        return false;
    const std::string& first = block.lines.front().words.front().text;
    return block.lines.size() <= mostLines && !isBullet(first) && !isCheckMark(first);
}

void markStandingOut(std::vector<DraftBlock>& blocks, const BodyType& body, bool recognized) {
    const HeadingJudge judge(blocks, body, recognized);
    std::vector<std::size_t> undecided;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        DraftBlock& block = blocks[i];
        const bool isLargeCode = block.kind == BlockKind::Code && block.lines.size() == 1 &&
                                 block.size() >= largeSize * body.size() && !body.monospaced();
        const std::string text = isShortText(block) || isLargeCode ? block.text() : "";
        if (text.empty() || !readsAsHeading(block, text))
            continue;
        if (judge.isLoud(i, text) || judge.isPlainDivision(i))
            block.kind = BlockKind::Heading;
        else if (!isLargeCode)
            undecided.push_back(i);
    }
    // One italic or coloured line may be a remark. A style of heading is used again, or has a number.
    std::map<std::pair<HeadingStyle, bool>, std::vector<std::size_t>> quiet;
    for (const std::size_t i : undecided)
        if (judge.isQuiet(i, blocks[i].text()))
            quiet[{styleOf(blocks[i]), blocks[i].lines.front().coloured}].push_back(i);
    for (const auto& [style, members] : quiet)
        for (const std::size_t i : members)
            if (members.size() > 1 || numberDepth(blocks[i]) > 0 || isLettered(blocks[i]))
                blocks[i].kind = BlockKind::Heading;
}

} // namespace chunkscope::pdf
