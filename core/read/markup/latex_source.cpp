#include "core/read/markup/latex_source.h"

#include "core/text/scanning.h"

#include <algorithm>
#include <vector>

namespace chunkscope {

namespace {

/// Separates a name or a symbol, which is written out where it is used, from a piece of layout.
constexpr std::size_t longestMacro = 120;
/// Separates a value or a name, which is put into its macro, from a passage whose own markup must be walked through.
constexpr std::size_t longestMacroArgument = 40;
// Past these sizes a bracket or a dollar sign is taken to have no partner.
constexpr std::size_t longestOption = 300;
constexpr std::size_t longestVerb = 200;
constexpr std::size_t longestInlineMath = 1000;
/// Environments have short names. The limit keeps a text with ever new unclosed ones linear.
constexpr std::size_t mostAbsent = 64;

} // namespace

LatexSource::LatexSource(std::string_view text, bool isFile)
    : text_(text), isFile_(isFile), usesSoul_(text.find("soul") != std::string_view::npos) {
    std::vector<std::size_t> open;
    std::vector<std::size_t> commands;
    for (std::size_t at = 0; (at = text.find_first_of("\\%{}", at)) != std::string_view::npos; ++at) {
        if (text[at] == '\\') {
            commands.push_back(at++);
        } else if (text[at] == '{') {
            open.push_back(at);
        } else if (text[at] == '}' && !open.empty()) {
            groupEnds_[open.back()] = at + 1;
            open.pop_back();
        } else if (text[at] == '%' && startsComment(at)) {
            at = std::min(text.find_first_of("\r\n", at), text.size());
        }
    }
    for (const std::size_t at : commands)
        if (const auto found = definitionAt(at); found && found->isSimple && found->body.size() <= longestMacro)
            macros_[found->name] = *found;
}

std::string_view LatexSource::nameAt(std::size_t at) const {
    if (at + 1 >= text_.size())
        return {};
    const std::size_t end = skipWhile(text_, at + 1, isAsciiLetter);
    return text_.substr(at + 1, std::max<std::size_t>(end - at - 1, decodeAt(text_, at + 1).size));
}

bool LatexSource::startsComment(std::size_t at) const {
    return isFile_ && !isAsciiDigit(pointBefore(text_, at));
}

std::optional<Span> LatexSource::groupAfter(std::size_t at) const {
    const auto found = groupEnds_.find(skipWhile(text_, at, isBlank));
    return found == groupEnds_.end() ? std::nullopt : std::optional(Span{found->first, found->second});
}

std::size_t LatexSource::skipBracketed(std::size_t at, char open, char close) const {
    if (at >= text_.size() || text_[at] != open)
        return at;
    const std::size_t size = text_.substr(at, longestOption).find(close);
    return size == std::string_view::npos ? at : at + size + 1;
}

std::size_t LatexSource::skipArguments(std::size_t at, std::string_view arguments) const {
    for (const char argument : arguments) {
        if (argument == 'o') {
            for (std::size_t end = 0; (end = skipBracketed(at, '[', ']')) > at;)
                at = end;
        } else if (argument == 'p') {
            at = skipBracketed(at, '(', ')');
        } else if (argument == 'd') {
            at = skipWhile(text_, at, [](char32_t c) { return isAsciiDigit(c) || isOneOf(c, U" .-="); });
            at += isListed(text_.substr(at, 2), " pt em ex cm mm in ") ? 2 : 0;
        } else if (const auto group = groupAfter(at)) {
            at = group->end;
        } else if (pointAt(text_, at) == '\\') {
            at += 1 + nameAt(at).size();
        } else if (pointAt(text_, at) == '*') {
            ++at;
        }
    }
    return at;
}

std::optional<LatexSource::Definition> LatexSource::definitionAt(std::size_t at) const {
    const std::string_view command = nameAt(at);
    const bool isEnvironment = command == "newenvironment" || command == "renewenvironment";
    if (!isEnvironment &&
        !isListed(
            command,
            " newcommand renewcommand providecommand DeclareRobustCommand DeclareMathOperator DeclareSIUnit def "))
        return std::nullopt;
    at += 1 + command.size();
    at += pointAt(text_, at) == '*' ? 1 : 0;
    at = skipArguments(at, "o");
    const std::string_view name = nameAt(at + (pointAt(text_, at) == '{' ? 1 : 0));
    const std::size_t nameEnd = skipArguments(at, "m");
    const std::size_t argumentsEnd =
        skipWhile(text_, skipArguments(nameEnd, "o"), [](char32_t c) { return c == '#' || isAsciiDigit(c); });
    auto body = groupAfter(skipWhile(text_, argumentsEnd, isSpace));
    if (body && isEnvironment)
        body = groupAfter(skipWhile(text_, body->end, isSpace));
    if (!body)
        return std::nullopt;
    // "[2]" and "#1#2" both end with the number of arguments.
    const std::string_view arguments = Span{nameEnd, argumentsEnd}.of(text_);
    const std::size_t digit = arguments.find_last_of("123456789");
    return Definition{name, *body,
                      digit == std::string_view::npos ? 0 : static_cast<std::size_t>(arguments[digit] - '0'),
                      !isEnvironment && arguments.find("][") == std::string_view::npos};
}

std::optional<std::size_t> LatexSource::definitionEnd(std::size_t at) const {
    const auto found = definitionAt(at);
    return found ? std::optional(found->body.end) : std::nullopt;
}

std::optional<std::string_view> LatexSource::macro(std::string_view name) const {
    const auto found = macros_.find(name);
    return found == macros_.end() || found->second.arguments > 0 ? std::nullopt
                                                                 : std::optional(inside(found->second.body));
}

std::optional<std::string> LatexSource::expand(std::string_view name, std::size_t& end) const {
    const auto found = macros_.find(name);
    if (found == macros_.end())
        return std::nullopt;
    std::vector<std::string_view> arguments;
    std::size_t at = end;
    while (arguments.size() < found->second.arguments) {
        const auto group = groupAfter(at);
        if (!group || group->size() > longestMacroArgument || inside(*group).find('\\') != std::string_view::npos)
            return std::nullopt;
        arguments.push_back(inside(*group));
        at = group->end;
    }
    end = at;
    const std::string_view body = inside(found->second.body);
    std::string expanded;
    for (std::size_t index = 0; index < body.size(); ++index) {
        const std::size_t number = body[index] == '#' ? pointAt(body, index + 1) - U'1' : arguments.size();
        expanded += number < arguments.size() ? arguments[number] : body.substr(index, 1);
        index += number < arguments.size() ? 1 : 0;
    }
    return expanded;
}

std::optional<Span> LatexSource::struckGroup(std::string_view name, std::size_t end) const {
    if (macros_.contains(name))
        return std::nullopt;
    if (name == "replaced")
        return groupAfter(skipArguments(end, "om"));
    const bool strikes = isListed(name, " sout xout deleted DIFdel DIFdelFL cancel bcancel xcancel ") ||
                         (usesSoul_ && isListed(name, " st textst "));
    return strikes ? groupAfter(skipArguments(end, "o")) : std::nullopt;
}

std::optional<std::size_t> LatexSource::verbEnd(std::size_t end) const {
    if (end >= text_.size() || decodeAt(text_, end).size > 1)
        return std::nullopt;
    const std::size_t size = text_.substr(end + 1, longestVerb).find(text_[end]);
    return size == std::string_view::npos ? std::nullopt : std::optional(end + size + 2);
}

std::optional<std::size_t> LatexSource::plainBranchEnd(std::size_t at) const {
    while ((at = text_.find('\\', at)) != std::string_view::npos) {
        const std::string_view name = nameAt(at);
        at += 1 + name.size();
        if (name == "fi")
            return at;
        if (name == "else" || name.starts_with("if"))
            break;
    }
    return std::nullopt;
}

bool LatexSource::hasMath() {
    if (!hasMath_) {
        std::size_t at = text_.find('$');
        while (at != std::string_view::npos && at > 0 && text_[at - 1] == '\\')
            at = text_.find('$', at + 1);
        hasMath_ = at != std::string_view::npos;
    }
    return *hasMath_;
}

std::optional<Span> LatexSource::find(const std::string& closer, std::size_t at) {
    if (absent_.contains(closer) || absent_.size() >= mostAbsent)
        return std::nullopt;
    if (const std::size_t start = text_.find(closer, at); start != std::string_view::npos)
        return Span{start, start + closer.size()};
    absent_.insert(closer);
    return std::nullopt;
}

std::optional<Span> LatexSource::mathAt(std::size_t at) {
    if (text_.substr(at).starts_with("$$")) {
        const auto closer = find("$$", at + 2);
        return closer ? std::optional(Span{at, closer->end}) : std::nullopt;
    }
    const std::string_view rest = text_.substr(at, longestInlineMath);
    std::size_t close = rest.find('$', 1);
    while (close != std::string_view::npos && rest[close - 1] == '\\')
        close = rest.find('$', close + 1);
    if (close == std::string_view::npos || rest.substr(0, close).find("\n\n") != std::string_view::npos)
        return std::nullopt;
    // In prose, "$5 or $6" is money.
    if (!isFile_ && (rest[1] == ' ' || rest[close - 1] == ' ' || isAsciiDigit(pointAt(text_, at + close + 1))))
        return std::nullopt;
    return Span{at, at + close + 1};
}

bool isLatexVerbatim(std::string_view environment) {
    return isListed(environment, " verbatim Verbatim BVerbatim lstlisting minted alltt ");
}

char32_t latexAccent(std::string_view name) {
    constexpr std::string_view names = "`'^~=u.\"rHvdck";
    constexpr std::u32string_view marks =
        U"\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A\u030B\u030C\u0323\u0327\u0328";
    const std::size_t index = name.size() == 1 ? names.find(name[0]) : std::string_view::npos;
    return index == std::string_view::npos ? 0 : marks[index];
}

} // namespace chunkscope
