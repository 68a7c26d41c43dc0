#include "core/read/office/numbers/digit_format.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>
#include <utility>

namespace chunkscope::office {

namespace {

using Tokens = std::span<const FormatToken>;

/// Spreadsheets round from fifteen significant digits, halves away from zero, so that 1.005 gives 1.01.
constexpr int significantDigits = 15;
constexpr int generalSignificantDigits = 10;

/// 0.`digits` times ten to the `point`.
struct Decimal {
    std::string digits;
    int point = 0;

    explicit Decimal(double number) {
        std::array<char, 32> text{};
        char* end = std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::scientific,
                                  significantDigits - 1)
                        .ptr;
        char* mark = std::find(text.data(), end, 'e');
        digits = text[0] + std::string(text.data() + 2, mark);
        std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, point);
        ++point;
    }

    bool isZero() const { return digits.find_first_not_of('0') == std::string::npos; }

    /// The whole part without leading zeros, and exactly so many decimals.
    std::pair<std::string, std::string> rounded(int decimals) const {
        const auto whole = static_cast<std::size_t>(std::max(point, 0) + 1);
        std::string all = std::string(static_cast<std::size_t>(std::max(-point, 0) + 1), '0') + digits;
        const std::size_t kept = whole + static_cast<std::size_t>(decimals);
        const bool roundsUp = kept < all.size() && all[kept] >= '5';
        all.resize(kept, '0');
        if (roundsUp) {
            const std::size_t last = all.find_last_not_of('9');
            ++all[last];
            std::fill(all.begin() + static_cast<std::ptrdiff_t>(last) + 1, all.end(), '0');
        }
        const std::size_t first = std::min(all.find_first_not_of('0'), whole);
        return {all.substr(first, whole - first), all.substr(whole)};
    }
};

std::size_t indexOf(Tokens tokens, FormatToken::Kind kind) {
    return std::find_if(tokens.begin(), tokens.end(), [&](const FormatToken& t) { return t.kind == kind; }) -
           tokens.begin();
}

int countOf(Tokens tokens, FormatToken::Kind kind) {
    return static_cast<int>(
        std::count_if(tokens.begin(), tokens.end(), [&](const FormatToken& t) { return t.kind == kind; }));
}

std::string literal(const FormatToken& token) {
    return token.kind == FormatToken::Comma ? "" : token.text;
}

/// Fills the places from the right. The leftmost takes all digits that are left.
std::string wholePart(Tokens tokens, std::string digits) {
    const std::size_t first = indexOf(tokens, FormatToken::Digit);
    bool isGrouped = false;
    for (std::size_t at = first + 1; at + 1 < tokens.size(); ++at)
        isGrouped = isGrouped || (tokens[at].kind == FormatToken::Comma && tokens[at + 1].kind == FormatToken::Digit);

    std::string text;
    int written = 0;
    const auto addDigit = [&] {
        text.insert(0, isGrouped && written > 0 && written % 3 == 0 ? "," : "");
        text.insert(0, 1, digits.empty() ? '0' : digits.back());
        digits.resize(digits.size() - (digits.empty() ? 0 : 1));
        ++written;
    };
    while (first == tokens.size() && !digits.empty())
        addDigit();
    for (std::size_t at = tokens.size(); at-- > 0;) {
        if (tokens[at].kind != FormatToken::Digit)
            text.insert(0, literal(tokens[at]));
        else if (!digits.empty() || tokens[at].text == "0")
            addDigit();
        while (at == first && !digits.empty())
            addDigit();
    }
    return text;
}

std::string fixed(Tokens tokens, const Decimal& number) {
    const std::size_t point = indexOf(tokens, FormatToken::Point);
    const auto [whole, decimals] = number.rounded(countOf(tokens.subspan(point), FormatToken::Digit));
    std::string text = wholePart(tokens.first(point), whole);
    const std::size_t needed = decimals.find_last_not_of('0') + 1;
    std::size_t place = 0;
    for (const FormatToken& token : tokens.subspan(point)) {
        if (token.kind != FormatToken::Digit)
            text += literal(token);
        else if (++place <= needed || token.text == "0")
            text += decimals[place - 1];
    }
    return text;
}

std::string scientific(Tokens mantissa, Tokens exponent, Decimal number) {
    const std::size_t point = indexOf(mantissa, FormatToken::Point);
    const int places = std::max(1, countOf(mantissa.first(point), FormatToken::Digit));
    const int decimals = countOf(mantissa.subspan(point), FormatToken::Digit);
    // With several places before the point, the exponent is a multiple of their number.
    int power = number.isZero() ? 0 : static_cast<int>(std::floor((number.point - 1.0) / places)) * places;
    number.point -= power;
    if (std::ssize(number.rounded(decimals).first) > places) {
        power += places;
        number.point -= places;
    }
    const std::string& mark = exponent.front().text;
    return fixed(mantissa, number) + mark[0] +
           (power < 0        ? "-"
            : mark[1] == '+' ? "+"
                             : "") +
           wholePart(exponent.subspan(1), std::to_string(std::abs(power)));
}

/// The denominator up to `largest` that comes nearest, by the number's continued fraction.
double bestDenominator(double number, double largest) {
    double before = 0;
    double last = 1;
    for (double rest = number - std::floor(number); rest > 1e-9;) {
        const double term = std::floor(1 / rest);
        const double allowed = std::floor((largest - before) / last);
        if (term > allowed) {
            const double between = allowed * last + before;
            const auto miss = [&](double below) { return std::abs(number - std::round(number * below) / below); };
            return between > 0 && miss(between) < miss(last) ? between : last;
        }
        rest = 1 / rest - term;
        before = std::exchange(last, term * last + before);
    }
    return last;
}

std::string fraction(Tokens tokens, std::size_t slash, double number) {
    std::size_t start = slash;
    while (start > 0 && tokens[start - 1].kind == FormatToken::Digit)
        --start;
    std::string below;
    std::size_t end = slash + 1;
    for (; end < tokens.size() && tokens[end].text.find_first_not_of("0123456789#?") == std::string::npos; ++end)
        below += tokens[end].text;
    double denominator = 0;
    std::from_chars(below.data(), below.data() + below.size(), denominator);
    if (denominator < 1)
        denominator = bestDenominator(number, std::pow(10, std::clamp<std::size_t>(below.size(), 1, 7)) - 1);

    const bool isMixed = countOf(tokens.first(start), FormatToken::Digit) > 0;
    double whole = isMixed ? std::floor(number) : 0;
    double numerator = std::round((number - whole) * denominator);
    if (!std::isfinite(numerator))
        return generalDigits(number);
    if (isMixed && numerator == denominator) {
        ++whole;
        numerator = 0;
    }
    const bool isWhole = isMixed && numerator == 0;
    std::string text = wholePart(tokens.first(start), whole > 0 || isWhole ? generalDigits(whole) : "");
    if (!isWhole)
        text += generalDigits(numerator) + "/" + generalDigits(denominator);
    return text + wholePart(tokens.subspan(end), "");
}

/// Each comma that ends the digits, or their whole part, divides by a thousand.
int thousandsOf(Tokens tokens) {
    int thousands = 0;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        std::size_t end = at;
        while (tokens[at - 1].kind == FormatToken::Digit && end < tokens.size() &&
               tokens[end].kind == FormatToken::Comma)
            ++end;
        if (end == tokens.size() || tokens[end].kind != FormatToken::Digit)
            thousands += static_cast<int>(end - at);
    }
    return thousands;
}

} // namespace

std::string generalDigits(double number) {
    constexpr int smallestPlainPoint = -8;
    Decimal decimal(number);
    std::string exponent;
    if (decimal.point > significantDigits || decimal.point < smallestPlainPoint) {
        const int power = std::exchange(decimal.point, 1) - 1;
        exponent =
            std::string(power < 0 ? "E-" : "E+") + (std::abs(power) < 10 ? "0" : "") + std::to_string(std::abs(power));
    }
    auto [whole, decimals] = decimal.rounded(std::max(0, generalSignificantDigits - decimal.point));
    decimals.erase(decimals.find_last_not_of('0') + 1);
    return (whole.empty() ? "0" : whole) + (decimals.empty() ? "" : "." + decimals) + exponent;
}

std::string formatDigits(double number, const FormatSection& section) {
    const Tokens tokens = section.tokens;
    if (section.has(FormatToken::General) || !section.has(FormatToken::Digit)) {
        std::string text;
        for (const FormatToken& token : tokens)
            text += token.kind == FormatToken::General || token.kind == FormatToken::Text ? generalDigits(number)
                                                                                          : token.text;
        return text;
    }
    if (const std::size_t slash = indexOf(tokens, FormatToken::Slash);
        slash > 0 && slash + 1 < tokens.size() && tokens[slash - 1].kind == FormatToken::Digit)
        return fraction(tokens, slash, number);

    Decimal decimal(number);
    decimal.point += 2 * countOf(tokens, FormatToken::Percent) - 3 * thousandsOf(tokens);
    if (const std::size_t mark = indexOf(tokens, FormatToken::Exponent); mark < tokens.size())
        return scientific(tokens.first(mark), tokens.subspan(mark), decimal);
    return fixed(tokens, decimal);
}

} // namespace chunkscope::office
