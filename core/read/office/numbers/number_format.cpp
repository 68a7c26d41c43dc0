#include "core/read/office/numbers/number_format.h"

#include "core/base/utf8.h"
#include "core/read/office/numbers/date_format.h"
#include "core/read/office/numbers/digit_format.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace chunkscope::office {

namespace {

bool showsDate(const FormatSection& section) {
    return (section.has(FormatToken::Date) || section.has(FormatToken::Elapsed)) && !section.has(FormatToken::General);
}

bool meets(double number, const FormatSection& section) {
    return section.comparison.find(number < section.bound   ? '<'
                                   : number > section.bound ? '>'
                                                            : '=') != std::string::npos;
}

} // namespace

NumberFormat::NumberFormat(std::string_view code, bool date1904)
    : sections_(parseFormatCode(code)), date1904_(date1904) {
    if (sections_.size() > 3 || sections_.back().has(FormatToken::Text)) {
        textSection_ = std::move(sections_.back());
        sections_.resize(std::min<std::size_t>(sections_.size() - 1, 3));
        const auto& tokens = textSection_.tokens;
        changesText_ = !textSection_.has(FormatToken::General) &&
                       (tokens.empty() || std::any_of(tokens.begin(), tokens.end(), [](const FormatToken& token) {
                            return token.kind != FormatToken::Text && !trimmed(token.text).empty();
                        }));
    }
    if (sections_.empty())
        sections_ = parseFormatCode("General");

    // Without conditions, the sections are for positive numbers, negative ones and zero.
    if (sections_.size() > 1 && sections_[0].comparison.empty())
        sections_[0].comparison = sections_.size() > 2 ? ">" : ">=";
    if (sections_.size() > 2 && sections_[1].comparison.empty())
        sections_[1].comparison = "<";
}

std::string NumberFormat::ofNumber(double number) const {
    const auto section = std::find_if(sections_.begin(), sections_.end(), [&](const FormatSection& candidate) {
        return candidate.comparison.empty() || meets(number, candidate);
    });
    const auto general = [&] { return (number < 0 ? "-" : "") + generalDigits(std::abs(number)); };
    if (section == sections_.end())
        return general();

    // A section that only negative numbers reach writes their sign itself.
    const bool isForNegatives =
        section->comparison.empty()
            ? sections_.size() == 2 && sections_[0].comparison.starts_with('>') && sections_[0].bound <= 0
            : section->comparison.starts_with('<') && section->comparison != "<>" && section->bound <= 0;
    const bool needsSign = number < 0 && !isForNegatives;
    if (showsDate(*section)) {
        const bool mayBeNegative = date1904_ || section->has(FormatToken::Elapsed);
        const auto date = formatDate(mayBeNegative ? std::abs(number) : number, *section, date1904_);
        return date ? (needsSign ? "-" : "") + *date : general();
    }
    const std::string text = formatDigits(std::abs(number), *section);
    const bool showsZero = needsSign && text == formatDigits(0, *section);
    return (needsSign && !showsZero ? "-" : "") + std::string(trimmed(text));
}

std::string NumberFormat::ofStoredNumber(std::string_view stored) const {
    stored = trimmed(stored);
    double number = 0;
    const auto [end, error] = std::from_chars(stored.data(), stored.data() + stored.size(), number);
    const bool isNumber = error == std::errc() && end == stored.data() + stored.size() && std::isfinite(number);
    return isNumber ? ofNumber(number) : std::string(stored);
}

std::string NumberFormat::ofStoredDate(std::string_view stored) const {
    const auto serial = stored.empty() ? std::nullopt : serialOfIsoDate(stored, date1904_);
    return serial && showsDate(sections_.front()) ? ofNumber(*serial) : std::string(stored);
}

std::string NumberFormat::ofText(std::string_view text) const {
    if (!changesText_)
        return std::string(text);
    std::string shown;
    // Only the first `@` is filled, or a short code could multiply a long text.
    for (const FormatToken& token : textSection_.tokens)
        shown += token.kind == FormatToken::Text ? std::exchange(text, {}) : std::string_view(token.text);
    return shown;
}

} // namespace chunkscope::office
