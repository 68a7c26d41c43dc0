#include "core/read/office/numbers/date_format.h"

#include <unicode/udat.h>
#include <unicode/uloc.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <map>

namespace chunkscope::office {

namespace {

namespace chrono = std::chrono;

constexpr std::int64_t secondsInDay = 86'400;
/// The first of January 10000.
constexpr double endOfCalendar = 2'958'466;
/// The 1900 system counts a 29 February 1900, which never was.
constexpr std::int64_t falseLeapDay = 60;
constexpr unsigned english = 0x409;

chrono::sys_days dayZero(bool date1904) {
    return date1904 ? chrono::year(1904) / 1 / 1 : chrono::year(1899) / 12 / 30;
}

chrono::year_month_day dateOf(std::int64_t day, bool date1904) {
    if (!date1904 && (day == 0 || day == falseLeapDay))
        return day == 0 ? chrono::year(1900) / 1 / 0 : chrono::year(1900) / 2 / 29;
    return dayZero(date1904) + chrono::days(day + (!date1904 && day < falseLeapDay ? 1 : 0));
}

/// A month from 0, or a weekday from 1 for Sunday.
std::string nameOf(UDateFormatSymbolType type, int index, unsigned language) {
    thread_local std::map<unsigned, icu::LocalUDateFormatPointer> formats;
    icu::LocalUDateFormatPointer& format = formats[language];
    UErrorCode status = U_ZERO_ERROR;
    if (format.isNull()) {
        std::array<char, ULOC_FULLNAME_CAPACITY> locale{};
        uloc_getLocaleForLCID(language, locale.data(), locale.size(), &status);
        const std::string name = std::string(U_SUCCESS(status) ? locale.data() : "en") + "@calendar=gregorian";
        status = U_ZERO_ERROR;
        format.adoptInstead(udat_open(UDAT_NONE, UDAT_LONG, name.c_str(), u"UTC", -1, nullptr, 0, &status));
    }
    std::array<UChar, 64> wide{};
    std::array<char, 256> name{};
    const int length = udat_getSymbols(format.getAlias(), type, index, wide.data(), wide.size(), &status);
    u_strToUTF8(name.data(), name.size() - 1, nullptr, wide.data(), length, &status);
    return name.data();
}

std::string padded(std::int64_t number, std::size_t width) {
    const std::string digits = std::to_string(number);
    return std::string(width - std::min(width, digits.size()), '0') + digits;
}

bool isUnit(const FormatToken& token) {
    return token.kind == FormatToken::Date || token.kind == FormatToken::Elapsed;
}

/// `m` is minutes after hours or before seconds, and else the month.
bool isMinutes(const std::vector<FormatToken>& tokens, std::ptrdiff_t at) {
    const auto before = std::find_if(tokens.rend() - at, tokens.rend(), isUnit);
    const auto after = std::find_if(tokens.begin() + at + 1, tokens.end(), isUnit);
    return (before != tokens.rend() && before->text[0] == 'h') || (after != tokens.end() && after->text[0] == 's');
}

struct Moment {
    std::int64_t seconds;
    bool date1904;
    unsigned language;
    bool hasMeridiem;

    std::int64_t hour() const { return seconds / 3600 % 24; }

    std::string unit(char letter, std::size_t length, bool minutes) const {
        const std::int64_t day = seconds / secondsInDay;
        const chrono::year_month_day date = dateOf(day, date1904);
        const std::size_t width = std::min<std::size_t>(length, 2);
        switch (letter) {
        case 'h':
            return padded(hasMeridiem ? (hour() + 11) % 12 + 1 : hour(), width);
        case 's':
            return padded(seconds % 60, width);
        case 'm': {
            const auto month = static_cast<int>(static_cast<unsigned>(date.month()));
            if (length <= 2)
                return padded(minutes ? seconds / 60 % 60 : month, width);
            return nameOf(length == 3   ? UDAT_SHORT_MONTHS
                          : length == 5 ? UDAT_NARROW_MONTHS
                                        : UDAT_MONTHS,
                          month - 1, language);
        }
        case 'd':
        case 'a': {
            if (length <= 2)
                return padded(static_cast<unsigned>(date.day()), width);
            const auto weekday = static_cast<int>(chrono::weekday(dayZero(date1904) + chrono::days(day)).c_encoding());
            return nameOf(length == 3 ? UDAT_SHORT_WEEKDAYS : UDAT_WEEKDAYS, weekday + 1, language);
        }
        case 'g': // an era, which the full year that stands for `e` makes needless
            return {};
        default: {
            const int year = static_cast<int>(date.year());
            return letter == 'y' && length <= 2 ? padded(year % 100, 2) : padded(year, 4);
        }
        }
    }
};

} // namespace

std::optional<std::string> formatDate(double serial, const FormatSection& section, bool date1904) {
    if (std::isnan(serial) || serial < 0 || serial >= endOfCalendar)
        return std::nullopt;
    const std::vector<FormatToken>& tokens = section.tokens;
    const auto isDigit = [](const FormatToken& token) { return token.kind == FormatToken::Digit; };
    const auto decimals = std::min<std::size_t>(std::count_if(tokens.begin(), tokens.end(), isDigit), 3);
    const auto ticksInSecond = std::llround(std::pow(10, decimals));
    const std::int64_t ticks = std::llround(serial * static_cast<double>(secondsInDay * ticksInSecond));
    const std::string fraction = padded(ticks % ticksInSecond, decimals);
    // 0xF400 and above stand for the reader's own region.
    const unsigned language = section.language == 0 || section.language >= 0xF400 ? english : section.language;
    const Moment moment{ticks / ticksInSecond, date1904, language, section.has(FormatToken::Meridiem)};

    std::string text;
    std::size_t shownDecimals = 0;
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
        const std::string& code = token->text;
        if (token->kind == FormatToken::Date)
            text += moment.unit(code[0], code.size(), isMinutes(tokens, token - tokens.begin()));
        else if (token->kind == FormatToken::Elapsed)
            text += padded(moment.seconds / (code[0] == 'h' ? 3600 : code[0] == 'm' ? 60 : 1), code.size());
        else if (token->kind == FormatToken::Meridiem)
            text += code.substr(moment.hour() < 12 ? 0 : code.size() / 2 + 1, code.size() / 2);
        else if (isDigit(*token))
            text += shownDecimals < decimals ? fraction[shownDecimals++] : '0';
        else
            text += code;
    }
    return text;
}

std::optional<double> serialOfIsoDate(std::string_view text, bool date1904) {
    bool isValid = true;
    const auto take = [&](auto number) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        isValid = isValid && error == std::errc();
        text.remove_prefix(std::min(text.size(), static_cast<std::size_t>(end - text.data()) + 1));
        return number;
    };
    double serial = 0;
    if (text.size() > 4 && text[4] == '-') {
        const chrono::year_month_day date{chrono::year(take(0)), chrono::month(take(0U)), chrono::day(take(0U))};
        if (!isValid || !date.ok())
            return std::nullopt;
        serial = static_cast<double>((chrono::sys_days(date) - dayZero(date1904)).count());
        serial -= !date1904 && serial > 0 && serial <= falseLeapDay ? 1 : 0;
    } else if (text.starts_with('T')) {
        text.remove_prefix(1);
    }
    for (const double inDay : {24, 24 * 60, 24 * 3600})
        if (!text.empty())
            serial += take(0.0) / inDay;
    return isValid && serial >= 0 ? std::optional(serial) : std::nullopt;
}

} // namespace chunkscope::office
