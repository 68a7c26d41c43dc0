#include "core/clean/pii/phones.h"

#include "core/base/error.h"
#include "core/clean/pii/identifiers.h"
#include "core/text/pattern.h"
#include "core/text/scanning.h"

#include <algorithm>

#include <phonenumbers/phonenumberutil.h>
#include <unicode/uloc.h>

namespace chunkscope::cleaning {

namespace {

constexpr std::size_t fewestDigits = 7;
/// The fifteen of E.164, a prefix for dialling abroad and a bracketed zero.
constexpr std::size_t mostDigits = 18;

/// Group 1 is the number without its extension.
const Pattern& candidates() {
    static const Pattern pattern(
        R"((?<![0-9A-Za-z$€£¥#+]|[0-9][.,/:-])((?:\+\h?|\(\+(?=[0-9]{1,3}\)))?(?:\(?[0-9]{1,5}\)\h?-?)?[0-9]{1,18}+)"
        R"((?:(?:[\h.‑–-]|\h?/\h?(?=[0-9]{3})|\h-\h|\h?\([0-9]{1,5}\)\h?|(?<=[0-9]{3})-\R)[0-9]{1,12}+){0,8}))"
        R"((?:,?\h?(?i:x|ext\.?|extension)\h?[0-9]{1,6})?(?![0-9A-Za-z%]|[,:][0-9]))");
    return pattern;
}

/// Dates, ranges of years, decimals, arXiv numbers, amounts with dots between their thousands, and rows of single
/// figures.
bool isOtherNumber(std::string_view number, const Work& work) {
    static const Pattern pattern(
        R"(\A(?:(?:(?:19|20)\d\d([-./])[01]?\d\1[0-3]?\d|[0-3]?\d([-./])[0-3]?\d\2(?:19|20)\d\d)(?:\h.*)?)"
        R"(|\(?(?:1[5-9]|20)\d\d\)?(?:\h?[-–/\h]\h?(?:1[5-9]|20)\d\d)+|(?:\d{1,2}|[1-9]\d+)\.\d+(?:\h.*)?)"
        R"(|\d\d(?:0[1-9]|1[0-2])\.\d{5}|[1-9]\d?(?:[.\h]\d{3})*[.\h]000|\d(?:\h\d\d?){2}\h\d\b.*)\z)");
    return Matches(pattern, number, work).next();
}

bool isValid(std::string_view number, const std::string& region) {
    using i18n::phonenumbers::PhoneNumberUtil;
    const PhoneNumberUtil& library = *PhoneNumberUtil::GetInstance();
    i18n::phonenumbers::PhoneNumber parsed;
    if (library.Parse(std::string(number), region, &parsed) != PhoneNumberUtil::NO_PARSING_ERROR ||
        !library.IsValidNumber(parsed))
        return false;
    // Where numbers are dialled with a leading zero, one without it is some other figure.
    std::string national;
    library.Format(parsed, PhoneNumberUtil::NATIONAL, &national);
    return !digitsOf(national).starts_with('0') || digitsOf(number).starts_with('0') ||
           number.find('+') != std::string_view::npos;
}

/// Whether a word such as "fax" stands right before the number with a colon, or right after it.
bool isLabelled(std::string_view text, Span span) {
    const std::size_t start = skipWhile(text, span.end, [](char32_t c) { return isOneOf(c, U" (-"); });
    if (isListed(lowerCase(Span{start, skipWhile(text, start, isLetterOrMark)}.of(text)), phoneLabels))
        return true;
    const std::size_t colon = skipBackWhile(text, span.start, isBlank);
    if (pointBefore(text, colon) != ':')
        return false;
    const std::string label = lowerCase(Span{skipBackWhile(text, colon - 1, isLetterOrMark), colon - 1}.of(text));
    return isListed(label, phoneLabels) || isListed(label, " t m p f ");
}

bool hasPhoneSize(std::string_view number) {
    const std::size_t digits = digitsOf(number).size();
    return digits >= fewestDigits && digits <= mostDigits;
}

} // namespace

std::string phoneRegion(std::string_view name) {
    std::string region(name);
    for (char& c : region)
        c = isAsciiLetter(c) ? static_cast<char>(c & ~0x20) : c;
    // The numbering plan has three regions more than ISO 3166.
    bool known = isListed(region, " AC TA XK ");
    for (const char* const* code = uloc_getISOCountries(); *code != nullptr; ++code)
        known = known || region == *code;
    if (!known)
        throw Error(ErrorCode::Option, "There is no region \"" + validUtf8(name) + "\" for phone numbers.",
                    "For --pii-region, give a country's two-letter ISO code, such as US, GB or DE.");
    return region;
}

std::vector<Span> findPhones(const Surroundings& around, const std::string& region) {
    const std::string_view text = around.text;
    const Work& work = around.work;
    std::vector<Span> found;
    around.forEachNumber(candidates(), [&](const Matches& matches) {
        const Span span = matches.span();
        const std::string_view number = matches.span(1).of(text);
        if (number.size() < fewestDigits)
            return;
        if (hasPhoneSize(number) && !isOtherNumber(number, work) &&
            (number.find('+') != std::string_view::npos || around.announce(span.start, phoneWords) ||
             isLabelled(text, span) || isValid(number, region))) {
            found.push_back(span);
            return;
        }
        // A number with hyphens or brackets of its own may stand beside other figures.
        for (std::size_t start = 0, end = 0; start < number.size(); start = end + 1) {
            end = std::min(number.find(' ', start), number.size());
            if (end > start && number[end - 1] == ')')
                end = std::min(number.find(' ', end + 1), number.size());
            const std::string_view part = Span{start, end}.of(number);
            if (part.size() < number.size() && hasPhoneSize(part) &&
                part.find_first_of("-(+") != std::string_view::npos && !isOtherNumber(part, work) &&
                isValid(part, region))
                found.push_back({span.start + start, span.start + end});
        }
    });
    return found;
}

} // namespace chunkscope::cleaning
