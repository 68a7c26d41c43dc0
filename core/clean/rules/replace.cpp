#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/clean/pass.h"
#include "core/text/pattern.h"
#include "core/text/scanning.h"

namespace chunkscope::cleaning {

namespace {

/// Literal text, then maybe what a group matched.
struct Part {
    std::string literal;
    std::optional<std::size_t> group;
};

[[noreturn]] void refuse(std::string_view replacement, const std::string& cause, const std::string& remedy) {
    throw Error(ErrorCode::Option, "The replacement \"" + excerpt(validUtf8(replacement), 60) + "\" " + cause + ".",
                remedy);
}

/// Knows $1, ${1}, ${name}, $$, \n, \t and \\. Any other dollar sign or backslash stands for itself.
std::vector<Part> partsOf(std::string_view source, const Pattern& pattern) {
    if (validUtf8(source) != source || source.find('\0') != std::string_view::npos)
        refuse(source, "is not text", "Write it in UTF-8, without NUL.");
    std::vector<Part> parts(1);
    for (std::size_t at = 0; at < source.size();) {
        const std::string_view two = source.substr(at, 2);
        const std::size_t close = two == "${" ? source.find('}', at) : std::string_view::npos;
        if (two == "$$" || two == "\\\\" || two == "\\n" || two == "\\t") {
            parts.back().literal += two[1] == 'n' ? '\n' : two[1] == 't' ? '\t' : two[1];
            at += 2;
        } else if (close != std::string_view::npos || (two[0] == '$' && isAsciiDigit(pointAt(source, at + 1)))) {
            const bool braced = close != std::string_view::npos;
            const Span name = braced ? Span{at + 2, close} : Span{at + 1, skipWhile(source, at + 1, isAsciiDigit)};
            parts.back().group = pattern.group(std::string(name.of(source)));
            if (!parts.back().group)
                refuse(source, "names a group that its pattern does not have",
                       "Add the group, or write $$ for a dollar sign.");
            parts.emplace_back();
            at = name.end + (braced ? 1 : 0);
        } else {
            parts.back().literal += source[at++];
        }
    }
    return parts;
}

} // namespace

void checkReplacement(const Replacement& rule) {
    if (!rule.find.empty())
        partsOf(rule.replace, Pattern(rule.find));
}

void replace(Pass& pass) {
    const Replacement& rule = *pass.ownRule;
    if (rule.find.empty())
        return;
    const Pattern pattern(rule.find);
    const std::vector<Part> parts = partsOf(rule.replace, pattern);
    std::string replacement;
    for (Matches matches(pattern, pass.text, pass.work, Matches::Clock::On); matches.next();) {
        replacement.clear();
        for (const Part& part : parts)
            replacement.append(part.literal).append(part.group ? matches.span(*part.group).of(pass.text) : "");
        pass.propose(matches.span(), replacement, "One of your own rules");
    }
}

} // namespace chunkscope::cleaning
