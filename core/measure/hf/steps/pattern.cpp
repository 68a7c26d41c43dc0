#include "core/measure/hf/steps/pattern.h"

#include "core/base/utf8.h"
#include "core/measure/hf/refusals.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>

namespace chunkscope::hf {
namespace {

std::string messageOf(int code) {
    std::array<PCRE2_UCHAR, 256> message{};
    pcre2_get_error_message(code, message.data(), message.size());
    return reinterpret_cast<const char*>(message.data());
}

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

struct Pattern::Regex {
    std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> code;
};

Pattern::Pattern(std::string source, bool isRegex) : source_(std::move(source)) {
    if (source_.empty())
        throw unsupported("an empty pattern");
    if (!isRegex)
        return;
    const std::string expression = translated(source_);
    int error = 0;
    PCRE2_SIZE where = 0;
    Regex regex{
        {pcre2_compile(reinterpret_cast<PCRE2_SPTR>(expression.data()), expression.size(),
                       PCRE2_UTF | PCRE2_UCP | PCRE2_MULTILINE | PCRE2_NEVER_BACKSLASH_C, &error, &where, nullptr),
         pcre2_code_free}};
    if (!regex.code)
        throw unsupported("the regular expression " + excerpt(source_, 60) + " (" + messageOf(error) + ")");
    pcre2_jit_compile(regex.code.get(), PCRE2_JIT_COMPLETE);
    regex_ = std::make_shared<Regex>(std::move(regex));
}

void Pattern::findAll(std::string_view text, std::vector<Span>& matches) const {
    if (!regex_) {
        for (std::size_t at = text.find(source_); at != std::string::npos; at = text.find(source_, at + source_.size()))
            matches.push_back({at, at + source_.size()});
        return;
    }
    thread_local const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data(
        pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
    const auto search = [&](std::size_t from, std::uint32_t options) {
        return pcre2_match(regex_->code.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), from,
                           PCRE2_NO_UTF_CHECK | options, data.get(), nullptr);
    };
    for (std::size_t at = 0; at < text.size();) {
        int result = search(at, 0);
        if (result == PCRE2_ERROR_JIT_STACKLIMIT)
            result = search(at, PCRE2_NO_JIT);
        if (result == PCRE2_ERROR_NOMATCH)
            return;
        if (result < 0)
            throw unsupported("a regular expression that fails on this text (" + messageOf(result) + ")");
        const PCRE2_SIZE* found = pcre2_get_ovector_pointer(data.get());
        const Span match{found[0], found[1]};
        if (match.start < text.size())
            matches.push_back(match);
        at = match.empty() && match.end < text.size() ? match.end + decodeAt(text, match.end).size : match.end;
    }
}

} // namespace chunkscope::hf
