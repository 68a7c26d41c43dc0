#include "core/read/office/numbers/numerals.h"

#include "core/base/utf8.h"

#include <array>
#include <utility>

namespace chunkscope::office {

namespace {

/// Past this, letters and Roman numerals grow with the number instead of with its digits.
constexpr std::int64_t largestSpelled = 3999;
constexpr std::size_t mostRepeatedLetters = 30;

struct Alphabet {
    std::string_view format;
    std::u32string_view letters;
    /// After z comes aa, bb. Otherwise digits take over.
    bool repeats;
};

constexpr std::array<Alphabet, 16> alphabets{{
    {"lowerLetter", U"abcdefghijklmnopqrstuvwxyz", true},
    {"upperLetter", U"ABCDEFGHIJKLMNOPQRSTUVWXYZ", true},
    {"russianLower", U"абвгдежзиклмнопрстуфхцчшщыэюя", true},
    {"russianUpper", U"АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ", true},
    {"chicago", U"*†‡§", true},
    {"arabicAlpha", U"أبتثجحخدذرزسشصضطظعغفقكلمنهوي", true},
    {"hebrew1", U"אבגדהוזחטי", false},
    {"hebrew2", U"אבגדהוזחטיכלמנסעפצקרשת", false},
    {"decimalEnclosedCircle", U"①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳", false},
    {"decimalEnclosedCircleChinese", U"①②③④⑤⑥⑦⑧⑨⑩", false},
    {"ideographTraditional", U"甲乙丙丁戊己庚辛壬癸", false},
    {"ideographZodiac", U"子丑寅卯辰巳午未申酉戌亥", false},
    {"aiueoFullWidth", U"アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
     false},
    {"irohaFullWidth",
     U"イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン", false},
    {"ganada", U"가나다라마바사아자차카타파하", false},
    {"chosung", U"ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ", false},
}};

constexpr std::u32string_view hanDigits = U"〇一二三四五六七八九";

constexpr std::array<std::pair<std::string_view, std::u32string_view>, 4> digitSets{{
    {"decimalFullWidth", U"０１２３４５６７８９"},
    {"ideographDigital", hanDigits},
    {"thaiNumbers", U"๐๑๒๓๔๕๖๗๘๙"},
    {"hindiNumbers", U"०१२३४५६७८९"},
}};

std::string roman(std::size_t number) {
    constexpr std::array<std::size_t, 13> values{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
    constexpr std::array signs{"M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"};
    std::string text;
    for (std::size_t i = 0; i < values.size(); ++i)
        for (; number >= values[i]; number -= values[i])
            text += signs[i];
    return text;
}

/// Below 100, where Chinese and Japanese agree.
std::string hanCounting(std::size_t number) {
    std::string text;
    if (number >= 20)
        appendUtf8(text, hanDigits[number / 10]);
    if (number >= 10)
        text += "十";
    if (number % 10 != 0)
        appendUtf8(text, hanDigits[number % 10]);
    return text;
}

/// Below 100.
std::string inWords(std::size_t number, bool ordinal) {
    constexpr std::array cardinals{"one",     "two",     "three",     "four",     "five",    "six",      "seven",
                                   "eight",   "nine",    "ten",       "eleven",   "twelve",  "thirteen", "fourteen",
                                   "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
    constexpr std::array ordinals{"first",   "second", "third", "fourth", "fifth",    "sixth",
                                  "seventh", "eighth", "ninth", "tenth",  "eleventh", "twelfth"};
    constexpr std::array tens{"twent", "thirt", "fort", "fift", "sixt", "sevent", "eight", "ninet"};
    if (number >= 20) {
        const std::string stem = tens[number / 10 - 2];
        return number % 10 == 0 ? stem + (ordinal ? "ieth" : "y") : stem + "y-" + inWords(number % 10, ordinal);
    }
    if (ordinal && number <= ordinals.size())
        return ordinals[number - 1];
    return std::string(cardinals[number - 1]) + (ordinal ? "th" : "");
}

std::string_view ordinalEnding(std::size_t number) {
    constexpr std::array endings{"th", "st", "nd", "rd"};
    return number % 100 / 10 == 1 || number % 10 > 3 ? "th" : endings[number % 10];
}

} // namespace

std::string numeral(std::int64_t number, std::string_view format) {
    std::string digits = std::to_string(number);
    if (format == "none" || format == "bullet")
        return {};
    if (format == "decimalZero")
        return digits.size() == 1 ? "0" + digits : digits;
    if (format == "decimal" || number < 1 || number > largestSpelled)
        return digits;

    const auto count = static_cast<std::size_t>(number);
    if (format == "upperRoman" || format == "lowerRoman")
        return format == "upperRoman" ? roman(count) : asciiLower(roman(count));
    if (format == "ordinal")
        return digits.append(ordinalEnding(count));
    if (format == "numberInDash")
        return "- " + digits + " -";
    if (format == "decimalEnclosedParen")
        return "(" + digits + ")";
    if (count < 100 && (format == "cardinalText" || format == "ordinalText")) {
        std::string words = inWords(count, format == "ordinalText");
        words[0] = static_cast<char>(words[0] - 'a' + 'A');
        return words;
    }
    if (count < 100 && (format.starts_with("chineseCounting") || format.starts_with("taiwaneseCounting") ||
                        format == "japaneseCounting"))
        return hanCounting(count);

    std::string text;
    for (const auto& [name, letters, repeats] : alphabets) {
        const std::size_t times = (count - 1) / letters.size() + 1;
        if (name == format && times <= (repeats ? mostRepeatedLetters : 1))
            for (std::size_t i = 0; i < times; ++i)
                appendUtf8(text, letters[(count - 1) % letters.size()]);
    }
    for (const auto& [name, set] : digitSets)
        if (name == format)
            for (const char digit : digits)
                appendUtf8(text, set[static_cast<std::size_t>(digit - '0')]);
    return text.empty() ? digits : text;
}

} // namespace chunkscope::office
