#include "core/clean/pii/names/name_columns.h"

#include "core/clean/pii/names/labels.h"
#include "core/clean/pii/names/lexicon.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

/// Separates a cell with a name from one with a remark.
constexpr std::size_t mostWordsInCell = 5;
/// Separates a header from a paragraph in its place.
constexpr std::size_t longestHeader = 200;
/// A column is judged by so many of its cells.
constexpr std::size_t cellsJudged = 200;

struct Heading {
    NameLabel label = NameLabel::None;
    /// The first cell under the header that gave the label.
    std::size_t firstCell = 0;
};

Heading headingOf(std::string_view text, const Column& column) {
    std::vector<Word> words;
    Heading heading;
    for (const Span header : column.headers)
        if (header.size() <= longestHeader)
            std::ranges::copy(wordsOf(text, header), std::back_inserter(words));
    heading.label = nameLabelOf(words);
    // A header that the reader took for data. It may also be the first of a form's labels, so it is never certain.
    for (std::size_t index = 0; index < std::min(column.cells.size(), Column::mostHiddenHeaders); ++index) {
        words = wordsOf(text, column.cells[index]);
        const NameLabel label = words.size() < mostWordsInCell ? nameLabelOf(words) : NameLabel::None;
        if (label != NameLabel::None && heading.label != NameLabel::Certain)
            heading = {std::max(heading.label, std::min(label, NameLabel::Person)), index + 1};
    }
    return heading;
}

bool isPlaceholder(std::string_view cell) {
    return isListed(asciiLower(cell), " n/a na none null unknown total tbd anonymous ");
}

} // namespace

std::vector<Span> nameCellsOf(std::string_view text, const Column& column, NameSpotter& spotter,
                              const std::function<bool(Span)>& holdsName) {
    auto [label, firstCell] = headingOf(text, column);
    const auto cells = std::span(column.cells).subspan(firstCell);
    std::vector<Span> names;
    if (label == NameLabel::None || cells.empty())
        return names;

    const std::size_t judged = std::min(cells.size(), cellsJudged);
    std::size_t named = 0;
    std::size_t possible = 0;
    for (std::size_t index = 0; index < judged; ++index) {
        const Span cell = cells[index * cells.size() / judged];
        const std::vector<Word> words = wordsOf(text, cell);
        const bool couldBe = words.size() <= mostWordsInCell && spotter.couldBeName(words);
        const auto isGiven = [](const Word& word) { return hasRole(word.lower, Role::GivenName); };
        possible += couldBe || holdsName(cell) ? 1 : 0;
        named += holdsName(cell) || (couldBe && std::ranges::any_of(words, isGiven)) ? 1 : 0;
    }
    // A form's first label is often read as the header of the other labels: "Full name", "City", "Date of birth".
    if (label == NameLabel::Certain && judged > 1 && 2 * possible < judged && spotter.knowsProperNames())
        label = NameLabel::Person;
    const bool isOfNames = label == NameLabel::Certain || 2 * named >= judged;
    if (!isOfNames && label == NameLabel::Possible)
        return names;

    const auto fits = [&, isCertain = label == NameLabel::Certain](const Word& word) {
        return !isMask(word) && std::ranges::none_of(word.written, isAsciiDigit) && word.gap != "@" &&
               (word.shape != Shape::Other || hasRole(word.lower, Role::Particle) || isCertain);
    };
    for (const Span cell : cells) {
        const std::vector<Word> words = wordsOf(text, cell);
        if (words.size() <= mostWordsInCell && !isPlaceholder(cell.of(text)) &&
            ((isOfNames && std::ranges::all_of(words, fits)) ||
             ((isOfNames || words.size() > 1 || isUpper(pointAt(text, cell.start))) && spotter.couldBeName(words))))
            names.push_back(cell);
    }
    return names;
}

} // namespace chunkscope::cleaning
