#include "core/clean/rules/latex/latex_notation.h"

#include "core/clean/rules/latex/latex_commands.h"
#include "core/clean/rules/latex/latex_units.h"
#include "core/read/inline_marks.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace chunkscope::cleaning {

namespace {

/// Separates the argument of such a command from a passage that an unclosed brace has swallowed.
constexpr std::size_t longestNotation = 200;

// Names and what they stand for, in turns.
constexpr std::string_view boxes =
    "square ☐ Box ☐ Square ☐ faSquareO ☐ boxtimes ☒ XBox ☒ CheckedBox ☒ CrossedBox ☒ faCheckSquare ☒ faCheckSquareO ☒ "
    "checkmark ✓ Checkmark ✓ CheckmarkBold ✓ faCheck ✓ XSolid ✗ XSolidBrush ✗ faTimes ✗";
constexpr std::string_view dingbats = "51 ✓ 52 ✓ 53 ✗ 54 ✗ 55 ✗ 56 ✗ 111 ☐ 112 ☐ 113 ☐ 114 ☐";
constexpr std::string_view signsInNumbers =
    "pm ± times × approx ≈ sim ∼ le ≤ leq ≤ ge ≥ geq ≥ ll ≪ gg ≫ pi π cdot · infty ∞ % %";

/// Reads a command's arguments, one after another.
class Arguments {
public:
    Arguments(const LatexSource& source, std::size_t at) : source_(source), at_(at) {}

    std::size_t end() const { return at_; }

    /// Empty if none comes next.
    std::string_view optional() {
        const std::size_t start = std::exchange(at_, source_.skipArguments(at_, "o"));
        return at_ > start ? source_.inside({start, at_}) : "";
    }

    /// A group, or one command as in `\si\volt`. `isComplete` tells whether each was there.
    std::string_view mandatory() {
        const auto group = source_.groupAfter(at_);
        const Span span = group ? *group : Span{at_, source_.skipArguments(at_, "m")};
        isComplete_ = isComplete_ && !span.empty() && span.size() <= longestNotation;
        at_ = span.end;
        return !isComplete_ ? "" : group ? source_.inside(span) : span.of(source_.text());
    }

    bool hasGroup() const { return source_.groupAfter(at_).has_value(); }
    bool isComplete() const { return isComplete_; }

private:
    const LatexSource& source_;
    std::size_t at_;
    bool isComplete_ = true;
};

std::string numberIn(std::string_view argument, const LatexSource& document) {
    const LatexSource source(argument, false);
    std::string number;
    for (std::size_t at = 0; at < argument.size(); ++at) {
        if (argument[at] == '\\') {
            const std::string_view name = source.nameAt(at);
            number += document.macro(name).value_or(valueIn(signsInNumbers, name));
            at += name.size();
        } else if (const auto power = argument[at] == '^' ? source.groupAfter(at + 1) : std::nullopt) {
            number += raised(source.inside(*power));
            at = power->end - 1;
        } else if (argument.substr(at).starts_with("+-")) {
            number += "±";
            ++at;
        } else if (!isOneOf(argument[at], U"{}$")) {
            number += argument[at];
        }
    }
    return collapsed(number);
}

std::string withUnit(const std::string& number, const std::string& unit) {
    const bool touches = number.empty() || unit.empty() || isListed(unit, " ° ′ ″ % ");
    return number + (touches ? "" : " ") + unit;
}

std::vector<std::string> splitAt(std::string_view list, char separator) {
    std::vector<std::string> items;
    for (std::size_t start = 0, end = 0; start <= list.size(); start = end + 1) {
        end = std::min(list.find(separator, start), list.size());
        items.emplace_back(trimmed(Span{start, end}.of(list)));
    }
    return items;
}

/// The commands of siunitx that take numbers.
std::optional<std::string> quantity(const LatexSource& source, std::string_view name, Arguments& arguments) {
    const bool hasUnit = name.starts_with("SI") || name.starts_with("qty");
    if (!isListed(name,
                  " SI qty num tablenum SIrange qtyrange numrange SIlist qtylist numlist qtyproduct numproduct ang "))
        return std::nullopt;
    arguments.optional();
    const std::string first = numberIn(arguments.mandatory(), source);
    std::vector<std::string> numbers = splitAt(first, name.ends_with("product") ? 'x' : ';');
    if (name.ends_with("range"))
        numbers.push_back(numberIn(arguments.mandatory(), source));
    const std::string currency = latexUnit(name == "SI" ? arguments.optional() : "", source);
    const std::string unit = hasUnit ? latexUnit(arguments.mandatory(), source) : "";
    std::string written;
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        if (name == "ang") {
            written += numbers[index].empty() ? "" : numbers[index] + (index == 0 ? "°" : index == 1 ? "′" : "″");
            continue;
        }
        if (index > 0)
            written += name.ends_with("range")      ? " to "
                       : name.ends_with("product")  ? " × "
                       : index + 1 < numbers.size() ? ", "
                                                    : " and ";
        written +=
            currency + (unit.starts_with("1/") ? numbers[index] + unit.substr(1) : withUnit(numbers[index], unit));
    }
    return written;
}

/// `\si{u}` and `\unit{u}` of siunitx, `\unit[n]{u}` and `\unitfrac[n]{u}{v}` of units, and `\unit{n}{u}` of SIunits.
std::string unitWithValue(const LatexSource& source, std::string_view name, Arguments& arguments) {
    std::string_view value = arguments.optional();
    if (name == "si" || value.find('=') != std::string_view::npos)
        value = {};
    std::string_view unit = arguments.mandatory();
    if (name == "unit" && arguments.hasGroup() && value.empty())
        value = std::exchange(unit, arguments.mandatory());
    const std::string per = name == "unitfrac" ? "/" + latexUnit(arguments.mandatory(), source) : "";
    return withUnit(numberIn(value, source), latexUnit(unit, source) + per);
}

std::optional<std::string> printed(const LatexSource& source, std::string_view name, Arguments& arguments,
                                   const LatexWordsOf& wordsOf) {
    const auto words = [&] { return wordsOf(arguments.mandatory()); };
    if (isListed(name, " si unit unitfrac "))
        return unitWithValue(source, name, arguments);
    if (isListed(name, " nicefrac sfrac frac tfrac dfrac ")) {
        arguments.optional();
        const std::string above = words();
        return above + "/" + words();
    }
    if (isListed(name, " textsuperscript up fup tnote "))
        return raised(words());
    if (name == "textsubscript")
        return lowered(words());
    if (name == "EUR" && arguments.hasGroup())
        return words() + " €";
    if (name == "ding")
        return std::string(valueIn(dingbats, arguments.mandatory()));
    if (name == "CheckBox") {
        const std::string_view options = arguments.optional();
        const bool isTicked = options.find("checked") != std::string_view::npos &&
                              options.find("checked=false") == std::string_view::npos;
        return words() + " " + std::string(checkBox(isTicked));
    }
    if (const std::string_view box = valueIn(boxes, name); !box.empty())
        return std::string(box);
    return quantity(source, name, arguments);
}

} // namespace

std::optional<Notation> latexNotation(const LatexSource& source, std::string_view name, std::size_t end,
                                      const LatexWordsOf& wordsOf) {
    Arguments arguments(source, end);
    std::optional<std::string> written = printed(source, name, arguments, wordsOf);
    if (!written || !arguments.isComplete())
        return std::nullopt;
    return Notation{arguments.end(), std::move(*written)};
}

std::optional<Notation> latexAccentedLetter(const LatexSource& source, std::string_view name, std::size_t end) {
    const char32_t mark = latexAccent(name);
    if (mark == 0)
        return std::nullopt;
    const std::string_view text = source.text();
    const auto group = source.groupAfter(end);
    const std::size_t start = isAsciiLetter(name[0]) ? skipWhile(text, end, isBlank) : end;
    const Span argument = group ? *group : Span{start, start + (pointAt(text, start) == '\\' ? 2 : 1)};
    const std::string_view inside = group ? source.inside(*group) : argument.of(text);
    if ((inside.size() != 1 || !isAsciiLetter(inside[0])) && inside != "\\i")
        return std::nullopt;
    Notation letter{argument.end, std::string(1, inside.back())};
    appendUtf8(letter.written, mark);
    return letter;
}

std::string_view latexBoxIn(std::string_view formula) {
    const std::string_view inside = trimmed(formula.substr(1, formula.size() - 2));
    return inside.starts_with('\\') ? valueIn(boxes, inside.substr(1)) : "";
}

} // namespace chunkscope::cleaning
