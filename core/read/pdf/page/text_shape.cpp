#include "core/read/pdf/page/text_shape.h"

#include "core/base/utf8.h"

#include <unicode/uchar.h>

#include <array>

namespace chunkscope::pdf {

namespace {

/// A line of a narrow newspaper column is at least this long, in ems and in words; most table cells are not.
constexpr float proseWidth = 9;
constexpr std::size_t proseWords = 3;

UChar32 icu(char32_t c) {
    return static_cast<UChar32>(c);
}

template <class Test>
std::size_t countIf(std::string_view text, const Test& test) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size();) {
        const Decoded next = decodeAt(text, at);
        count += test(next.point) ? 1 : 0;
        at += next.size;
    }
    return count;
}

} // namespace

bool isCombining(char32_t c) {
    return c >= 0x300 && u_charType(icu(c)) == U_NON_SPACING_MARK;
}

bool isRightToLeft(char32_t c) {
    if (c < 0x590)
        return false;
    const UCharDirection direction = u_charDirection(icu(c));
    return direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC;
}

char32_t firstOf(std::string_view word) {
    return decodeAt(word, 0).point;
}

char32_t lastOf(std::string_view word) {
    return decodeBefore(word, word.size()).point;
}

std::size_t countLetters(std::string_view text) {
    return countIf(text, isLetter);
}

std::size_t countOperators(std::string_view text) {
    return countIf(text, [](char32_t c) {
        return c == '=' || (c >= 0x2190 && c <= 0x22FF && !isOneOf(c, U"−∗≤≥↑↓√∙")) || (c >= 0x27E6 && c <= 0x27FF) ||
               (c >= 0x239B && c <= 0x23AE) || (c >= 0xF8E5 && c <= 0xF8FE);
    });
}

std::string folded(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const auto [point, size] = decodeAt(text, at);
        at += size;
        if (point >= firstLigature && point < firstLigature + ligatures.size())
            result += ligatures[point - firstLigature];
        else if (isLetter(point) || isDigit(point))
            appendUtf8(result, static_cast<char32_t>(u_tolower(icu(point))));
    }
    return result;
}

bool isNumeric(std::string_view text) {
    const std::size_t digits = countIf(text, isDigit);
    return digits > 0 && 2 * countLetters(text) <= digits;
}

bool isRomanNumber(std::string_view word) {
    constexpr std::size_t longest = 7;
    return word.size() <= longest && (word.find_first_not_of("ivxl") == std::string_view::npos ||
                                      word.find_first_not_of("IVX") == std::string_view::npos);
}

bool isBullet(std::string_view word) {
    const auto [point, size] = decodeAt(word, 0);
    // Symbol and Wingdings give their bullets private code points.
    return size == word.size() &&
           (isOneOf(point, U"•◦▪▫‣⁃∙·●○■◆◇►▶▸➢➤❖⬧⧫⬥❍◉◎✦➔⇨-–*") || (point >= 0xF020 && point <= 0xF0FF));
}

bool isCheckMark(std::string_view word) {
    const auto [point, size] = decodeAt(word, 0);
    return size == word.size() && isOneOf(point, U"☐☑☒□❏❑❒✓✔✗✘");
}

bool isEnumerator(std::string_view word) {
    constexpr std::size_t longest = 6;
    if (word.size() < 2 || word.size() > longest || (word.back() != '.' && word.back() != ')'))
        return false;
    const bool bracket = word.back() == ')';
    word.remove_suffix(1);
    if (bracket && word.size() > 1 && word.front() == '(')
        word.remove_prefix(1);
    const auto only = [&](const char* set) { return word.find_first_not_of(set) == std::string_view::npos; };
    // A capital with a full stop is more often an initial.
    return (only("0123456789") && word.size() <= 3) || only("ivx") ||
           (word.size() == 1 && isLetter(firstOf(word)) && (bracket || startsLower(word)));
}

bool startsLower(std::string_view text) {
    return u_islower(icu(firstOf(text))) != 0;
}

bool endsInHyphen(std::string_view word) {
    const Decoded last = decodeBefore(word, word.size());
    return word.size() > last.size && isOneOf(last.point, U"-\u2010\u00AD");
}

bool endsSentence(const Line& line) {
    std::string_view word = line.words.back().text;
    const std::size_t beforeNumber = word.find_last_not_of("0123456789");
    if (beforeNumber != std::string_view::npos && beforeNumber > 1 && word[beforeNumber] == '.' &&
        !isDigit(static_cast<unsigned char>(word[beforeNumber - 1]) & 0x7FU))
        return true;
    while (!word.empty() && isOneOf(lastOf(word), U"\"')]”’»」』）⁰¹²³⁴⁵⁶⁷⁸⁹"))
        word.remove_suffix(decodeBefore(word, word.size()).size);
    return !word.empty() && isOneOf(lastOf(word), U".!?:。！？：؟۔।");
}

bool startsCaption(const Line& line) {
    constexpr std::array<std::string_view, 18> labels{
        "table", "tab",     "figure",    "fig",   "exhibit", "chart",   "listing", "algorithm", "tabelle",
        "abb",   "tableau", "abbildung", "tabla", "figura",  "tabella", "таблица", "图",        "表"};
    if (line.words.size() < 2)
        return false;
    const std::string_view number = line.words[1].text;
    return (countIf(number, isDigit) > 0 || number.find_first_not_of("IVX.:") == std::string_view::npos) &&
           std::find(labels.begin(), labels.end(), folded(line.words[0].text)) != labels.end();
}

int divisionRank(const Line& line) {
    constexpr std::array<std::string_view, 5> labels{
        " part book teil partie parte ", " chapter appendix annex kapitel anhang chapitre annexe capítulo capitolo ",
        " item ", " article artikel artículo articolo section abschnitt ", " note "};
    if (line.words.size() < 2 || line.words[0].text.size() > 10 || !isUpper(firstOf(line.words[0].text)))
        return 0;
    std::string_view number = line.words[1].text;
    number = number.substr(0, std::min({number.find_first_of(".:-"), number.find("—"), number.find("–")}));
    if (number.empty())
        return 0;
    const bool isNumber = (isAsciiDigit(firstOf(number)) && number.size() <= 3 && !number.ends_with(',')) ||
                          (number.size() == 1 && isUpper(firstOf(number))) ||
                          (isRomanNumber(number) && !startsLower(number));
    if (!isNumber)
        return 0;
    const std::string label = ' ' + lowerCase(line.words[0].text) + ' ';
    const auto* found = std::find_if(labels.begin(), labels.end(), [&](std::string_view names) {
        return names.find(label) != std::string_view::npos;
    });
    return found == labels.end() ? 0 : static_cast<int>(found - labels.begin()) + 1;
}

bool isProse(const Line& line) {
    if (line.box.width() < proseWidth * line.size || line.words.size() < proseWords)
        return false;
    std::size_t spelled = 0;
    for (const Word& word : line.words)
        if (isLetter(firstOf(word.text)) && word.text.size() > 1 && ++spelled >= proseWords)
            return true;
    return false;
}

} // namespace chunkscope::pdf
