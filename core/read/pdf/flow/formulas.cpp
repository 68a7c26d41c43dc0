#include "core/read/pdf/flow/formulas.h"

#include "core/read/pdf/flow/paragraphs.h"
#include "core/read/pdf/page/text_shape.h"

namespace chunkscope::pdf {

namespace {

/// In ems: the white space between two rows of one formula. The text around it keeps further away.
constexpr float widestFormulaGap = 0.75F;
/// A row of a formula may have this many ordinary words, such as "otherwise" or "subject to".
constexpr std::size_t mostPlainWords = 2;
/// With more words of any length beside those, it is a sentence.
constexpr std::size_t mostWords = 5;
/// Words shorter than this are as likely to be a product of variables, or "log".
constexpr std::size_t shortestPlainWord = 4;

enum class Part : std::uint8_t {
    None,
    Piece, ///< a number, a few letters or a word or two, which may be a limit or a denominator
    Core,  ///< it has a sign or a font that only formulas have
};

Part partOf(const Line& row) {
    if (row.monospaced || row.tag.role == Tag::Role::Heading || startsItem(row))
        return Part::None;
    std::size_t plainWords = 0;
    std::size_t words = 0;
    bool isCore = false;
    for (const Word& word : row.words) {
        const std::size_t letters = word.math ? 0 : countLetters(word.text);
        const bool isPlain = letters >= shortestPlainWord && word.text.find_first_of("(=") == std::string::npos;
        plainWords += isPlain || (letters > 0 && isSquareGlyph(firstOf(word.text))) ? 1 : 0;
        words += letters > 1 ? 1 : 0;
        if (plainWords > mostPlainWords || (plainWords > 0 && words > mostWords) || word.text == leader)
            return Part::None;
        isCore = isCore || word.math || countOperators(word.text) > 0;
    }
    if (row.bold && plainWords > 0)
        return Part::None;
    return isCore ? Part::Core : Part::Piece;
}

/// The last line of a paragraph may be short and have a variable in it, but it starts where the line above it does.
bool endsParagraph(const Line& above, const Line& row) {
    return row.box.left < above.box.left + row.size / 2 && row.baseline - above.baseline < 1.5F * row.size &&
           isProse(above);
}

Line joinedFormula(std::vector<Line>& rows, std::size_t first, std::size_t end) {
    const auto narrower = [](const Line& a, const Line& b) { return a.box.width() < b.box.width(); };
    const Line& widest = *std::max_element(rows.data() + first, rows.data() + end, narrower);
    Line formula{.baseline = widest.baseline, .size = widest.size, .order = rows[first].order, .isFormula = true};
    for (std::size_t i = first; i < end; ++i) {
        formula.box.add(rows[i].box);
        rows[i].words.back().endsLine = true;
        std::move(rows[i].words.begin(), rows[i].words.end(), std::back_inserter(formula.words));
    }
    return formula;
}

} // namespace

std::vector<Line> withFormulasJoined(std::vector<Line> rows) {
    std::vector<Line> joined;
    joined.reserve(rows.size());
    for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
        Box all;
        float em = 0;
        bool hasCore = false;
        // Settings and results in lines of their own ("n = 12") have neither a formula's font nor its staggered rows.
        bool isTypeset = false;
        const bool isText = !joined.empty() && !joined.back().isFormula && endsParagraph(joined.back(), rows[first]);
        for (; end < rows.size() && !isText; ++end) {
            const Line& row = rows[end];
            const Part part = partOf(row);
            em = std::max(em, row.size);
            // A piece that starts left of the formula, under it, is the text going on: "where", "and so".
            const bool goesOn =
                part == Part::Piece && hasCore && row.box.left < all.left - em && row.box.top > all.bottom;
            if (part == Part::None || goesOn || (end > first && -all.overlapY(row.box) > widestFormulaGap * em))
                break;
            isTypeset = isTypeset || (end > first && all.overlapY(row.box) > 0.1F * em) ||
                        std::any_of(row.words.begin(), row.words.end(), [](const Word& word) { return word.math; });
            all.add(row.box);
            hasCore = hasCore || part == Part::Core;
        }
        end = std::max(end, first + 1);
        if (hasCore && isTypeset && end - first > 1)
            joined.push_back(joinedFormula(rows, first, end));
        else
            std::move(rows.data() + first, rows.data() + end, std::back_inserter(joined));
    }
    return joined;
}

} // namespace chunkscope::pdf
