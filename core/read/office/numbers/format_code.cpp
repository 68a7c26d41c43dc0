#include "core/read/office/numbers/format_code.h"

#include "core/base/utf8.h"

#include <algorithm>
#include <charconv>
#include <map>

namespace chunkscope::office {

namespace {

/// Excel's own bound, in characters. It also bounds what a format can add to each cell.
constexpr std::size_t longestCode = 255;

/// A colour, a condition, a currency with a language, or a unit of elapsed time.
void addBracket(std::string_view content, FormatSection& section) {
    const std::string lower = asciiLower(content);
    const char* end = content.data() + content.size();
    if (content.starts_with('$')) {
        const std::size_t dash = std::min(content.find('-'), content.size());
        section.tokens.push_back({FormatToken::Literal, std::string(content.substr(1, dash - 1))});
        if (dash < content.size() && std::from_chars(content.data() + dash + 1, end, section.language, 16).ptr != end)
            section.language = 0;
        section.language &= 0xFFFFU;
    } else if (const std::size_t length = content.find_first_not_of("<>="); length > 0 && length < content.size()) {
        section.comparison = content.substr(0, length);
        const std::string_view bound = trimmed(content.substr(length));
        std::from_chars(bound.data(), bound.data() + bound.size(), section.bound);
    } else if (!lower.empty() && lower.find_first_not_of("hms") == std::string::npos) {
        section.tokens.push_back({FormatToken::Elapsed, lower});
    }
}

FormatToken::Kind kindOfSign(char sign) {
    switch (sign) {
    case '0':
    case '#':
    case '?':
        return FormatToken::Digit;
    case '.':
        return FormatToken::Point;
    case ',':
        return FormatToken::Comma;
    case '%':
        return FormatToken::Percent;
    case '/':
        return FormatToken::Slash;
    case '@':
        return FormatToken::Text;
    default:
        return FormatToken::Literal;
    }
}

/// Takes one token from the start of the code, and gives its length.
std::size_t addToken(std::string_view code, std::string_view lower, FormatSection& section) {
    const auto add = [&](FormatToken::Kind kind, std::string_view text) {
        section.tokens.push_back({kind, std::string(text)});
        return text.size();
    };
    const char first = lower.front();
    if (first == '"' || first == '[') {
        const std::string_view content = code.substr(1, code.find(first == '"' ? '"' : ']', 1) - 1);
        if (first == '"')
            add(FormatToken::Literal, content);
        else
            addBracket(content, section);
        return content.size() + 2;
    }
    if ((first == '\\' || first == '_' || first == '*') && code.size() > 1) {
        const std::string_view character = code.substr(1, decodeAt(code, 1).size);
        add(FormatToken::Literal, first == '\\' ? character : first == '_' ? " " : "");
        return 1 + character.size();
    }
    if (lower.starts_with("general"))
        return add(FormatToken::General, "general");
    if (lower.starts_with("am/pm") || lower.starts_with("a/p"))
        return add(FormatToken::Meridiem, code.substr(0, lower[1] == 'm' ? 5 : 3));
    if (lower.starts_with("e+") || lower.starts_with("e-"))
        return add(FormatToken::Exponent, code.substr(0, 2));
    if (std::string_view("ymdhseg").find(first) != std::string_view::npos || lower.starts_with("aaa"))
        return add(FormatToken::Date, lower.substr(0, lower.find_first_not_of(first)));
    return add(kindOfSign(first), code.substr(0, decodeAt(code, 0).size));
}

} // namespace

bool FormatSection::has(FormatToken::Kind kind) const {
    return std::any_of(tokens.begin(), tokens.end(), [&](const FormatToken& token) { return token.kind == kind; });
}

std::vector<FormatSection> parseFormatCode(std::string_view code) {
    if (code.empty() || countCodePoints(code) > longestCode)
        code = "General";
    const std::string lower = asciiLower(code);
    std::vector<FormatSection> sections(1);
    for (std::size_t at = 0; at < code.size();) {
        if (code[at] == ';') {
            sections.emplace_back();
            ++at;
        } else {
            at += addToken(code.substr(at), std::string_view(lower).substr(at), sections.back());
        }
    }
    return sections;
}

std::string_view builtInFormatCode(std::size_t id) {
    static const std::map<std::size_t, std::string_view> codes{
        {1, "0"},
        {2, "0.00"},
        {3, "#,##0"},
        {4, "#,##0.00"},
        {5, "#,##0;(#,##0)"},
        {6, "#,##0;(#,##0)"},
        {7, "#,##0.00;(#,##0.00)"},
        {8, "#,##0.00;(#,##0.00)"},
        {9, "0%"},
        {10, "0.00%"},
        {11, "0.00E+00"},
        {12, "# ?/?"},
        {13, "# ?\?/??"},
        {14, "yyyy-mm-dd"},
        {15, "d-mmm-yy"},
        {16, "d-mmm"},
        {17, "mmm-yy"},
        {18, "h:mm AM/PM"},
        {19, "h:mm:ss AM/PM"},
        {20, "h:mm"},
        {21, "h:mm:ss"},
        {22, "yyyy-mm-dd h:mm"},
        {32, "h:mm"},
        {33, "h:mm:ss"},
        {37, "#,##0;(#,##0)"},
        {38, "#,##0;(#,##0)"},
        {39, "#,##0.00;(#,##0.00)"},
        {40, "#,##0.00;(#,##0.00)"},
        {41, "#,##0;(#,##0);-"},
        {42, "#,##0;(#,##0);-"},
        {43, "#,##0.00;(#,##0.00);-"},
        {44, "#,##0.00;(#,##0.00);-"},
        {45, "mm:ss"},
        {46, "[h]:mm:ss"},
        {47, "mm:ss.0"},
        {48, "##0.0E+0"},
        {49, "@"},
    };
    if (const auto found = codes.find(id); found != codes.end())
        return found->second;
    const bool isAsianDate = (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 74) || id == 81;
    return isAsianDate ? "yyyy-mm-dd" : "General";
}

} // namespace chunkscope::office
