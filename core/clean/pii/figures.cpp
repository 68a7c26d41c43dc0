#include "core/clean/pii/figures.h"

#include "core/base/byte_lanes.h"
#include "core/clean/pii/surroundings.h"
#include "core/text/lines.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <array>

namespace chunkscope::cleaning {

namespace {

/// Fewer values say nothing about their column, and are searched one by one.
constexpr std::size_t fewestValues = 8;
constexpr std::size_t sampleSize = 24;
/// These shares of a sample separate what passes by chance from a column of real numbers.
constexpr double leastShareOfPhones = 2.0 / 3;
constexpr double leastShareOfGroups = 1.0 / 2;
constexpr double leastShareOfCards = 1.0 / 3;

enum class Figure : std::uint8_t {
    None,       ///< words, or digits that are grouped in some other way, such as 555-0134
    Harmless,   ///< a date, a fraction, an amount, or a whole number too short to identify anyone
    PhoneSized, ///< a whole number of 7 to 11 digits
    CardSized,  ///< a longer one
};

std::size_t skipDigits(std::string_view text, std::size_t at) {
    for (; at + lanes::count <= text.size(); at += lanes::count) {
        const std::uint64_t bytes = lanes::load(text, at);
        if (const std::uint64_t others = (bytes | ~lanes::between(bytes & ~lanes::all, '0', '9')) & lanes::all)
            return at + std::countr_zero(others) / 8;
    }
    while (at < text.size() && isAsciiDigit(text[at]))
        ++at;
    return at;
}

/// Whether the value starts with the shape, in which 0 stands for any digit.
bool startsWithShape(std::string_view value, std::string_view shape) {
    return value.size() >= shape.size() &&
           std::equal(shape.begin(), shape.end(), value.begin(),
                      [](char wanted, char c) { return wanted == '0' ? isAsciiDigit(c) : wanted == c; });
}

bool isDateOrTime(std::string_view value) {
    constexpr std::size_t dateSize = 10;
    constexpr std::size_t longestTime = 21;
    if (startsWithShape(value, "0000-00-00") || startsWithShape(value, "00/00/0000") ||
        startsWithShape(value, "00.00.0000")) {
        if (value.size() == dateSize)
            return true;
        value.remove_prefix(dateSize + 1);
    }
    return startsWithShape(value, "00:00") && value.size() <= longestTime &&
           value.find_first_not_of("0123456789:.+-Z") == std::string_view::npos;
}

Figure figureOf(std::string_view value) {
    const auto isSign = [](char32_t c) { return c == '-' || c == '$' || (c > 0x7F && isOneOf(c, U"€£¥−")); };
    const std::size_t start = value.empty() || isAsciiDigit(value[0]) ? 0 : skipWhile(value, 0, isSign);
    std::size_t at = skipDigits(value, start);
    if (at == start)
        return Figure::None;
    if (at == value.size() && start == 0)
        return at < 7 ? Figure::Harmless : at < 12 ? Figure::PhoneSized : Figure::CardSized;
    while (startsWithShape(value.substr(at), ",000"))
        at += 4;
    if (at < value.size() && (value[at] == '.' || value[at] == ',')) {
        // "0171.2345678" is a phone number, and two long numbers around a comma are a list.
        const std::size_t end = skipDigits(value, at + 1);
        if ((value[0] == '0' && at > 1) || (value[at] == ',' && end - at > 7))
            return isDateOrTime(value) ? Figure::Harmless : Figure::None;
        at = end;
    }
    if (at + 2 < value.size() && (value[at] | 0x20) == 'e' && value.size() - at <= 5)
        at = skipDigits(value, at + 2);
    return at == value.size() || value.substr(at) == "%" || isDateOrTime(value) ? Figure::Harmless : Figure::None;
}

bool isBetweenCueAndNumber(char c) {
    return c == ' ' || c == '|' || c == '\t' || c == ',' || c == ';' || c == ':' || c == '.' || c == '#';
}

/// Whether one of the two words right before the offset, on its line, announces a personal number.
bool followsCue(std::string_view text, std::size_t at) {
    for (int words = 0; words < 2; ++words) {
        std::size_t end = at;
        while (end > 0 && isBetweenCueAndNumber(text[end - 1]))
            --end;
        if (end > 0 && isAsciiDigit(text[end - 1]))
            return false;
        at = skipBackWhile(text, end, isLetterOrMark);
        if (at == end)
            return false;
        const std::string word = lowerCase(Span{at, end}.of(text));
        if (isListed(word, phoneWords) || isListed(word, phoneLabels) || isListed(word, cardWords) ||
            isListed(word, ssnWords))
            return true;
    }
    return false;
}

/// The fields of a line that is mostly numbers, with a word or two at most. They go into `fields` to spare an
/// allocation.
bool splitIntoFields(std::string_view text, Span line, std::vector<Span>& fields) {
    const auto separates = [](char c) { return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '[' || c == ']'; };
    std::size_t words = 0;
    fields.clear();
    for (std::size_t at = line.start; at < line.end; ++at) {
        const std::size_t start = at;
        // No line end is a digit, so the digits stop within the line.
        while ((at = skipDigits(text, at)) < line.end && !separates(text[at]))
            ++at;
        if (at == start)
            continue;
        fields.push_back({start, at});
        // A mask stands where a number stood before the last round of cleaning.
        if (figureOf(fields.back().of(text)) != Figure::None || isListed(fields.back().of(text), " PHONE CARD SSN "))
            continue;
        if (++words > 2 || skipWhile(text, start, isLetterOrMark) != at || followsCue(text, at))
            return false;
    }
    return fields.size() > 2 * words;
}

class FigureEraser {
public:
    FigureEraser(std::string_view text, const HoldsPersonalNumber& holdsPersonalNumber, const Work& work)
        : text_(text), holdsPersonalNumber_(holdsPersonalNumber), work_(work) {}

    void eraseFrom(Column& column) {
        if (column.cells.size() < fewestValues)
            return;
        std::string label;
        for (const Span header : labelsOf(text_, column))
            label.append(endOfLabel(header)) += ' ';
        std::vector<Span> kept;
        std::vector<Span> phoneSized;
        std::vector<Span> cardSized;
        for (const Span cell : column.cells) {
            const Figure figure = figureOf(cell.of(text_));
            if (figure == Figure::Harmless)
                erase(cell);
            else if (figure == Figure::None || followsCue(text_, cell.start))
                kept.push_back(cell);
            else
                (figure == Figure::PhoneSized ? phoneSized : cardSized).push_back(cell);
        }
        for (const auto& [cells, share] :
             {std::pair{&phoneSized, leastShareOfPhones}, std::pair{&cardSized, leastShareOfCards}}) {
            if (cells->size() < fewestValues || personalShare(*cells, label) >= share)
                kept.insert(kept.end(), cells->begin(), cells->end());
            else
                std::ranges::for_each(*cells, [&](Span cell) { erase(cell); });
        }
        std::sort(kept.begin(), kept.end());
        column.cells = std::move(kept);
    }

    void eraseFromLines() {
        Span header;
        std::vector<Column> columns;
        std::vector<Span> fields;
        const auto endRun = [&] {
            if (!columns.empty() && columns[0].cells.size() >= fewestValues)
                eraseFromRun(columns);
            columns.clear();
        };
        forEachLine(text_, {0, text_.size()}, [&](Span line) {
            if (!splitIntoFields(text_, line, fields)) {
                endRun();
                header = line;
                return;
            }
            if (fields.size() != columns.size()) {
                endRun();
                columns.resize(fields.size(), Column{{header}});
            }
            for (std::size_t index = 0; index < fields.size(); ++index)
                columns[index].cells.push_back(fields[index]);
        });
        endRun();
    }

    std::optional<std::string> take() { return std::move(erased_); }

private:
    void erase(Span span) {
        if (!erased_)
            erased_ = std::string(text_);
        std::fill_n(erased_->data() + span.start, span.size(), ' ');
    }

    /// As much of a header as can announce a number.
    std::string_view endOfLabel(Span header) const {
        return Span{codePointStart(text_, header.end - std::min(header.size(), announcingReach)), header.end}.of(text_);
    }

    double personalShare(const std::vector<Span>& values, std::string_view label) const {
        const std::size_t count = std::min(values.size(), sampleSize);
        std::size_t personal = 0;
        for (std::size_t index = 0; index < count; ++index) {
            work_.throwIfStopped();
            const Span value = values[index * values.size() / count];
            personal += holdsPersonalNumber_(std::string(label).append(": ").append(value.of(text_))) ? 1 : 0;
        }
        return static_cast<double>(personal) / static_cast<double>(count);
    }

    /// The groups of numbers such as "415 555 2671" look like three columns, so short neighbours are first tried as
    /// one.
    void eraseFromRun(std::vector<Column>& columns) {
        constexpr std::size_t longestGroup = 8;
        const auto isGroup = [](const Column& column) { return column.cells[0].size() <= longestGroup; };
        for (auto first = columns.begin(), end = first; first != columns.end(); first = end) {
            end = std::max(first + 1, std::find_if_not(first, columns.end(), isGroup));
            std::vector<Span> joined;
            for (std::size_t line = 0; end - first > 1 && line < std::min(first->cells.size(), sampleSize); ++line)
                joined.push_back({first->cells[line].start, end[-1].cells[line].end});
            if (joined.empty() || personalShare(joined, endOfLabel(first->headers[0])) < leastShareOfGroups)
                std::for_each(first, end, [&](Column& column) { eraseFrom(column); });
        }
    }

    std::string_view text_;
    const HoldsPersonalNumber& holdsPersonalNumber_;
    const Work& work_;
    std::optional<std::string> erased_;
};

} // namespace

std::optional<std::string> withoutFigures(std::string_view text, std::vector<Column>& columns,
                                          const HoldsPersonalNumber& holdsPersonalNumber, const Work& work) {
    FigureEraser eraser(text, holdsPersonalNumber, work);
    for (Column& column : columns)
        eraser.eraseFrom(column);
    eraser.eraseFromLines();
    return eraser.take();
}

} // namespace chunkscope::cleaning
