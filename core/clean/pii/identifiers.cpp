#include "core/clean/pii/identifiers.h"

#include "core/clean/lines.h"
#include "core/text/pattern.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

constexpr std::size_t shortestCard = 12;
constexpr std::size_t longestCard = 19;
constexpr std::size_t shortestIban = 15;
constexpr std::size_t longestIban = 34;

/// The matches that pass a test. One that does not is tried again without its last group, for a number may be
/// followed by another.
template <class Test>
std::vector<Span> findPassing(const Pattern& pattern, const Surroundings& around, const Test& passes,
                              std::string_view separators = "") {
    const std::string_view text = around.text;
    std::vector<Span> found;
    around.forEachNumber(pattern, [&](Matches& matches) {
        Span span = matches.span();
        while (!span.empty() && !passes(span)) {
            const std::size_t last = span.of(text).find_last_of(separators);
            span.end = span.start + (last == std::string_view::npos ? 0 : last);
        }
        if (!span.empty())
            found.push_back(span);
        matches.resumeAt(span.empty() ? span.start + decodeAt(text, span.start).size : span.end);
    });
    return found;
}

bool passesLuhn(std::string_view digits) {
    int sum = 0;
    for (std::size_t place = 0; place < digits.size(); ++place) {
        const int digit = (digits[digits.size() - 1 - place] - '0') * (place % 2 == 1 ? 2 : 1);
        sum += digit > 9 ? digit - 9 : digit;
    }
    return sum % 10 == 0;
}

/// Leaves out what starts like a year, a time stamp or an ISBN.
bool startsLikeCard(std::string_view digits) {
    if (digits.size() == 15 && (digits.starts_with("1800") || digits.starts_with("2131")))
        return true;
    return digits >= "22" && digits < "7" && (digits[0] != '2' || (digits < "28" && digits.size() >= 16));
}

bool hasCardForm(std::string_view digits) {
    return digits.size() >= shortestCard && digits.size() <= longestCard && passesLuhn(digits);
}

/// Whether digits in groups go on, in the same way, before or after a span, as those of a parcel's number do. A date, a
/// year, a security code or a second card beside a card is no such group.
bool isPartOfLongerNumber(std::string_view text, Span span, std::size_t previousCardEnd) {
    const std::string_view written = span.of(text);
    const std::size_t firstGroup = skipWhile(written, 0, isAsciiDigit);
    if (firstGroup == written.size())
        return pointAt(text, span.end) == '.' && isAsciiDigit(pointAt(text, span.end + 1));
    const Decoded separator = decodeAt(written, firstGroup);
    if (isOneOf(separator.point, U"\r\n"))
        return false;
    constexpr std::size_t groupSize = 4;
    const bool isFullLength = digitsOf(written).size() >= 15;
    const auto continues = [&](Span group, char32_t beyond) {
        const std::string_view digits = group.of(text);
        const bool isYear = digits.size() == groupSize && (digits.starts_with("19") || digits.starts_with("20"));
        return !group.empty() && (separator.point != ' ' || !isFullLength ||
                                  (digits.size() >= groupSize && !isYear && !isOneOf(beyond, U"/:-")));
    };
    if (pointBefore(text, span.start) == separator.point && previousCardEnd + separator.size != span.start) {
        const std::size_t end = span.start - separator.size;
        const Span group{skipBackWhile(text, end, isAsciiAlphanumeric), end};
        if (group.size() == groupSize && isAsciiDigit(text[end - 1]) &&
            continues(group, pointBefore(text, group.start)))
            return true;
    }
    if (pointAt(text, span.end) != separator.point)
        return false;
    const Span group{span.end + separator.size, skipWhile(text, span.end + separator.size, isAsciiDigit)};
    const std::string next = digitsOf(text.substr(group.start, written.size()));
    return continues(group, pointAt(text, group.end)) && !(hasCardForm(next) && startsLikeCard(next));
}

/// Four numbers up to 255, without leading zeros. The pattern has seen to the dots.
bool isIpv4(std::string_view address) {
    for (std::size_t start = 0; start < address.size();) {
        const std::string_view number = Span{start, skipWhile(address, start, isAsciiDigit)}.of(address);
        if ((number.size() > 1 && number[0] == '0') || (number.size() == 3 && number > "255"))
            return false;
        start += number.size() + 1;
    }
    return true;
}

/// Eight groups, or fewer and one "::". An IPv4 address at the end stands for two.
bool isIpv6(std::string_view address) {
    const bool endsInIpv4 = address.find('.') != std::string_view::npos;
    const std::size_t gap = address.find("::");
    if ((endsInIpv4 && !isIpv4(address.substr(address.rfind(':') + 1))) || gap != address.rfind("::") ||
        (address.starts_with(':') && gap != 0) || (address.ends_with(':') && !address.ends_with("::")))
        return false;
    int groups = endsInIpv4 ? 1 : 0;
    for (std::size_t at = 0; at < address.size(); ++at)
        groups += address[at] != ':' && (at == 0 || address[at - 1] == ':') ? 1 : 0;
    return gap == std::string_view::npos ? groups == 8 : groups < 8;
}

bool passesMod97(std::string_view written) {
    std::string iban = asciiLower(written);
    std::erase_if(iban, [](char c) { return !isAsciiAlphanumeric(c); });
    if (iban.size() < shortestIban || iban.size() > longestIban)
        return false;
    std::rotate(iban.begin(), iban.begin() + 4, iban.end());
    int rest = 0;
    for (const char c : iban)
        rest = (isAsciiDigit(c) ? rest * 10 + (c - '0') : rest * 100 + (c - 'a' + 10)) % 97;
    return rest == 1;
}

} // namespace

std::string digitsOf(std::string_view text) {
    std::string digits;
    std::copy_if(text.begin(), text.end(), std::back_inserter(digits), isAsciiDigit);
    return digits;
}

std::vector<Span> findEmails(const Surroundings& around) {
    const std::string_view text = around.text;
    const auto isWordly = [](char32_t c) { return isAlphanumeric(c) && !isUnspaced(c); };
    const auto isLocal = [&](char32_t c) { return isWordly(c) || isOneOf(c, U"._%+-'\\"); };
    std::vector<Span> found;
    for (std::size_t at = text.find('@'); at != std::string_view::npos; at = text.find('@', at + 1)) {
        around.work.throwIfStopped();
        Span span{skipBackWhile(text, at, isLocal),
                  skipWhile(text, at + 1, [&](char32_t c) { return isWordly(c) || c == '.' || c == '-'; })};
        span.start = skipWhile(text, span.start, [](char32_t c) { return isOneOf(c, U".'-\\"); });
        span.end = skipBackWhile(text, span.end, [](char32_t c) { return c == '.' || c == '-'; });
        // Papers give their authors as {ann,ben}@example.org.
        if (const std::string_view before = text.substr(0, at).substr(at - std::min<std::size_t>(at, 200));
            before.ends_with('}') && before.rfind('{') != std::string_view::npos)
            span.start = at - before.size() + before.rfind('{');
        const std::string_view domain = Span{at + 1, span.end}.of(text);
        const std::size_t dot = domain.rfind('.');
        if (span.start < at && dot != std::string_view::npos && dot > 0 && domain.size() - dot > 2 &&
            isLetterOrMark(pointAt(domain, dot + 1)) &&
            !isListed(domain.substr(dot + 1), " png jpg jpeg gif svg webp "))
            found.push_back(span);
    }
    return found;
}

std::vector<Span> findCards(const Surroundings& around) {
    const std::string_view text = around.text;
    static const Pattern pattern(
        R"((?<![0-9A-Za-z+]|[0-9][.-])(?:[0-9]{12,19}|[0-9]{4}(?:(?:[\h.-]|\h?\R)[0-9]{3,6}){2,4})"
        R"((?:[ -][0-9]{1,2})?)(?![0-9A-Za-z]))");
    std::size_t previousEnd = text.size();
    const auto isCard = [&](Span span) {
        const std::string digits = digitsOf(span.of(text));
        if (!hasCardForm(digits) || countLineEnds(span.of(text)) > 1)
            return false;
        const bool isAnnounced = around.announce(span.start, cardWords);
        // A word for a card outweighs a neighbouring group, unless the part is too short for any common card.
        if ((!isAnnounced && !startsLikeCard(digits)) ||
            (!(isAnnounced && digits.size() >= 15) && isPartOfLongerNumber(text, span, previousEnd)))
            return false;
        previousEnd = span.end;
        return true;
    };
    return findPassing(pattern, around, isCard, " -");
}

std::vector<Span> findIbans(const Surroundings& around) {
    const std::string_view text = around.text;
    static const Pattern pattern(
        R"((?<![0-9A-Za-z])[A-Za-z]{2}[0-9]{2}(?:[0-9A-Za-z]{11,30}|)"
        R"((?:(?:[\h-]|\h?\R)[0-9A-Za-z]{4}){2,7}(?:(?:[\h-]|\h?\R)[0-9A-Za-z]{1,3})?)(?![0-9A-Za-z]))");
    const auto isIban = [&](Span span) { return digitsOf(span.of(text)).size() >= 6 && passesMod97(span.of(text)); };
    return findPassing(pattern, around, isIban, " -\n");
}

std::vector<Span> findIpAddresses(const Surroundings& around) {
    const std::string_view text = around.text;
    static const Pattern pattern(
        R"((?<![0-9A-Za-z_]|[0-9A-Fa-f:]:[0-9A-Fa-f]{4}:)(?:[0-9A-Fa-f]{0,4}:){2,7}(?:(?:[0-9]{1,3}\.){3}[0-9]{1,3}|[0-9A-Fa-f]{1,4}|(?<=::))(?![0-9A-Za-z_]))"
        R"(|(?<![0-9A-Za-z]|[0-9]\.)(?:[0-9]{1,3}\.){3}[0-9]{1,3}(?![0-9A-Za-z]|\.[0-9]))");
    return findPassing(pattern, around, [&](Span span) {
        const std::string_view written = span.of(text);
        // A slice such as [1::2] or a scope such as "add::face" has too few digits.
        if (written.find(':') != std::string_view::npos)
            return written.size() >= 7 && digitsOf(written).size() >= 3 && isIpv6(written);
        if (!isIpv4(written))
            return false;
        if (around.announce(span.start, " ip ipv address addresses host server dns gateway from "))
            return true;
        const std::size_t wordEnd = skipBackWhile(text, span.start, [](char32_t c) { return isOneOf(c, U" .:"); });
        const std::string word = lowerCase(Span{skipBackWhile(text, wordEnd, isLetterOrMark), wordEnd}.of(text));
        constexpr std::size_t longestSectionNumber = 8;
        return written.size() > longestSectionNumber &&
               !isListed(word, " version ver v release build section clause chapter paragraph ec firmware ");
    });
}

std::vector<Span> findSsns(const Surroundings& around) {
    const std::string_view text = around.text;
    static const Pattern pattern(
        R"((?<![0-9A-Za-z]|[0-9][.-])(?!000|666)[0-9]{3}([ .–-]?)(?!00)[0-9]{2}\1(?!0000)[0-9]{4})"
        R"((?![0-9A-Za-z]|[.-][0-9]))");
    return findPassing(pattern, around, [&](Span span) {
        return (text[span.start + 3] == '-' && text[span.start] != '9') || around.announce(span.start, ssnWords);
    });
}

} // namespace chunkscope::cleaning
