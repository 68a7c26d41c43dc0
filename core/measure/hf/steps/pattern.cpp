#include "core/measure/hf/steps/pattern.h"

#include "core/base/utf8.h"
#include "core/measure/hf/refusals.h"

namespace chunkscope::hf {
namespace {

/// The expression, which is written for Oniguruma, in PCRE2's terms.
std::string translated(const std::string& source) {
    const auto refuse = [](std::string_view what) {
        return unsupported("a regular expression with " + std::string(what));
    };
    std::string result;
    bool inClass = false;
    for (std::size_t at = 0; at < source.size();) {
        const std::string_view rest = std::string_view(source).substr(at);
        std::size_t size = 1;
        std::string_view instead;
        if (rest.starts_with("\\p{") || rest.starts_with("\\P{") || rest.starts_with("\\x{")) {
            size = std::min(rest.find('}'), rest.size() - 1) + 1;
        } else if (rest.starts_with("\\h") || rest.starts_with("\\H")) {
            throw refuse(rest.substr(0, 2));
        } else if (rest[0] == '\\') {
            size = 2;
            // PCRE2's own \s takes in U+180E, and its \w leaves out marks.
            if (rest.starts_with("\\s") || rest.starts_with("\\S"))
                instead = rest[1] == 's' ? "\\p{White_Space}" : "\\P{White_Space}";
            else if (rest.starts_with("\\w"))
                instead = inClass ? R"(\p{Alphabetic}\p{M}\p{Nd}\p{Pc})" : R"([\p{Alphabetic}\p{M}\p{Nd}\p{Pc}])";
            else if (rest.starts_with("\\W") || rest.starts_with("\\b") || rest.starts_with("\\B"))
                throw refuse(rest.substr(0, 2));
        } else if (inClass && (rest[0] == '[' || rest.starts_with("&&"))) {
            throw refuse("a set inside a set");
        } else if (!inClass && (rest.starts_with("}+") || rest.starts_with("{,") || rest.starts_with("(?m"))) {
            throw refuse(rest.substr(0, rest[0] == '(' ? 3 : 2));
        } else if (rest[0] == '[' || rest[0] == ']') {
            inClass = rest[0] == '[';
        }
        result += instead.empty() ? rest.substr(0, size) : instead;
        at += size;
    }
    return result;
}

} // namespace

Pattern::Pattern(std::string source, bool isRegex) : source_(std::move(source)) {
    if (source_.empty())
        throw unsupported("an empty pattern");
    if (!isRegex)
        return;
    const std::string expression = translated(source_);
    try {
        regex_.emplace(expression, chunkscope::Pattern::LineEnds::LineFeed);
    } catch (const Error&) {
        throw unsupported("the regular expression " + excerpt(source_, 60));
    }
}

void Pattern::findAll(std::string_view text, std::vector<Span>& matches) const {
    if (!regex_) {
        for (std::size_t at = text.find(source_); at != std::string::npos; at = text.find(source_, at + source_.size()))
            matches.push_back({at, at + source_.size()});
        return;
    }
    for (std::size_t at = 0; at < text.size();) {
        std::optional<Span> found;
        try {
            found = regex_->find(text, at);
        } catch (const Error&) {
            throw unsupported("a regular expression that is too costly on this text");
        }
        if (!found)
            return;
        const Span match = *found;
        if (match.start < text.size())
            matches.push_back(match);
        at = match.empty() && match.end < text.size() ? match.end + decodeAt(text, match.end).size : match.end;
    }
}

} // namespace chunkscope::hf
