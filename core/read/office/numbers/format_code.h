#pragma once

#include <string>
#include <string_view>
#include <vector>

// The language of a spreadsheet's number formats (ECMA-376 part 1, 18.8.31).
namespace chunkscope::office {

struct FormatToken {
    enum Kind {
        Literal,
        Digit, ///< `0`, `#` or `?`
        Point,
        Comma,
        Percent,
        Exponent, ///< `E+` or `E-`
        Slash,
        General,
        Text,     ///< `@`
        Date,     ///< a run of one of `y`, `m`, `d`, `h` and `s`, in lower case
        Elapsed,  ///< such a run in square brackets
        Meridiem, ///< `AM/PM` or `A/P`
    };

    Kind kind = Literal;
    std::string text;
};

/// What stands between two semicolons.
struct FormatSection {
    std::vector<FormatToken> tokens;
    /// Of a condition such as `[>=100]`; empty if there is none.
    std::string comparison;
    double bound = 0;
    /// Windows' number for the language of months and days; 0 if none is named.
    unsigned language = 0;

    bool has(FormatToken::Kind kind) const;
};

/// At least one section.
std::vector<FormatSection> parseFormatCode(std::string_view code);

/// The code that a format's number stands for where the workbook does not define it. Those that follow the reader's
/// region are given in a form that all regions understand.
std::string_view builtInFormatCode(std::size_t id);

} // namespace chunkscope::office
