#include "core/text/pattern.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/platform/thread_clock.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <new>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace chunkscope {

namespace {

/// Steps at one place in the text. Separates a long match from exponential backtracking.
constexpr std::uint32_t mostSteps = 5'000'000;
constexpr std::size_t mostStackBytes = std::size_t{16} << 20U;
/// PCRE2 counts steps afresh at each place, so a quadratic pattern is only caught by the clock. The clock and Cancel
/// are looked at after so many places, or so many matches.
constexpr std::size_t placesAtOnce = 2048;
constexpr std::size_t matchesAtOnce = 256;
constexpr double graceSeconds = 3;
constexpr double secondsPerByte = 1e-6;
constexpr std::size_t quotedSize = 60;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

PCRE2_SPTR unitsOf(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

std::string named(std::string_view source) {
    return "The pattern \"" + excerpt(validUtf8(source), quotedSize) + "\"";
}

} // namespace

struct Pattern::Code {
    Owned<pcre2_code> compiled;
};

Pattern::Pattern(std::string_view source, LineEnds lineEnds) : source_(source) {
    const Owned<pcre2_compile_context> context(pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
    if (!context)
        throw std::bad_alloc();
    pcre2_set_newline(context.get(), lineEnds == LineEnds::Any ? PCRE2_NEWLINE_ANYCRLF : PCRE2_NEWLINE_LF);
    int fault = 0;
    PCRE2_SIZE place = 0;
    constexpr std::uint32_t flags =
        PCRE2_UTF | PCRE2_UCP | PCRE2_MULTILINE | PCRE2_NEVER_BACKSLASH_C | PCRE2_USE_OFFSET_LIMIT;
    Owned<pcre2_code> compiled(pcre2_compile(unitsOf(source), source.size(), flags, &fault, &place, context.get()),
                               pcre2_code_free);
    if (!compiled) {
        std::array<PCRE2_UCHAR, 256> message{};
        pcre2_get_error_message(fault, message.data(), message.size());
        throw Error(ErrorCode::Option,
                    named(source) + " is wrong after character " + grouped(countCodePoints(source.substr(0, place))) +
                        ": " + reinterpret_cast<const char*>(message.data()) + ".",
                    "Correct it, or put a backslash before a sign that is meant as it stands.");
    }
    // Where there is no JIT, the interpreter gives the same matches.
    pcre2_jit_compile(compiled.get(), PCRE2_JIT_COMPLETE);
    code_ = std::make_shared<const Code>(Code{std::move(compiled)});
}

std::optional<std::size_t> Pattern::group(const std::string& name) const {
    std::uint32_t count = 0;
    pcre2_pattern_info(code_->compiled.get(), PCRE2_INFO_CAPTURECOUNT, &count);
    std::size_t number = 0;
    if (const auto [end, fault] = std::from_chars(name.data(), name.data() + name.size(), number);
        fault == std::errc() && *end == '\0')
        return number <= count ? std::optional(number) : std::nullopt;
    const int found = pcre2_substring_number_from_name(code_->compiled.get(), unitsOf(name));
    return found > 0 ? std::optional<std::size_t>(found) : std::nullopt;
}

void Pattern::runAway() const {
    throw Error(ErrorCode::Option, named(source_) + " runs past the limit of work for this text.",
                "Make it more definite: avoid a repeat inside a repeat, such as (a+)+, and an opening .*.");
}

std::optional<Span> Pattern::find(std::string_view text, std::size_t from) const {
    thread_local const Owned<pcre2_match_data> data(pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
    const auto search = [&](std::uint32_t options) {
        return pcre2_match(code_->compiled.get(), unitsOf(text), text.size(), from, PCRE2_NO_UTF_CHECK | options,
                           data.get(), nullptr);
    };
    int result = search(0);
    if (result == PCRE2_ERROR_JIT_STACKLIMIT)
        result = search(PCRE2_NO_JIT);
    if (result == PCRE2_ERROR_NOMATCH)
        return std::nullopt;
    if (result < 0)
        runAway();
    const PCRE2_SIZE* offsets = pcre2_get_ovector_pointer(data.get());
    return Span{offsets[0], offsets[1]};
}

struct Matches::State {
    Owned<pcre2_match_data> data;
    Owned<pcre2_match_context> context{pcre2_match_context_create(nullptr), pcre2_match_context_free};
    Owned<pcre2_jit_stack> stack{nullptr, pcre2_jit_stack_free};
    std::optional<double> started;
    std::size_t matches = 0;
};

Matches::Matches(const Pattern& pattern, std::string_view text, const Work& work, Clock clock)
    : pattern_(pattern), text_(text), work_(work),
      state_(std::make_unique<State>(State{
          {pcre2_match_data_create_from_pattern(pattern.code_->compiled.get(), nullptr), pcre2_match_data_free}})) {
    if (!state_->data || !state_->context)
        throw std::bad_alloc();
    pcre2_set_match_limit(state_->context.get(), mostSteps);
    if (clock == Clock::On)
        state_->started = threadSeconds();
}

Matches::~Matches() = default;

bool Matches::next() {
    while (at_ <= text_.size()) {
        const std::size_t limit = codePointStart(text_, std::min(at_ + placesAtOnce, text_.size()));
        pcre2_set_offset_limit(state_->context.get(), limit);
        const int result = pcre2_match(pattern_.code_->compiled.get(), unitsOf(text_), text_.size(), at_,
                                       PCRE2_NO_UTF_CHECK, state_->data.get(), state_->context.get());
        if (result == PCRE2_ERROR_JIT_STACKLIMIT && !state_->stack) {
            state_->stack.reset(pcre2_jit_stack_create(mostStackBytes, mostStackBytes, nullptr));
            if (!state_->stack)
                throw std::bad_alloc();
            pcre2_jit_stack_assign(state_->context.get(), nullptr, state_->stack.get());
            continue;
        }
        if (result < 0 && result != PCRE2_ERROR_NOMATCH)
            pattern_.runAway();
        if (result < 0 || ++state_->matches % matchesAtOnce == 0) {
            work_.throwIfStopped();
            if (state_->started &&
                threadSeconds() - *state_->started > graceSeconds + secondsPerByte * static_cast<double>(at_))
                pattern_.runAway();
        }
        if (result < 0) {
            at_ = limit == text_.size() ? limit + 1 : limit;
            continue;
        }
        const std::size_t end = std::max(span().end, at_);
        const bool advances = end > at_ && !span().empty();
        at_ = advances ? end : end + (end < text_.size() ? decodeAt(text_, end).size : 1);
        return true;
    }
    return false;
}

Span Matches::span(std::size_t group) const {
    const PCRE2_SIZE* offsets = pcre2_get_ovector_pointer(state_->data.get()) + 2 * group;
    return offsets[0] == PCRE2_UNSET ? Span{} : Span{std::min(offsets[0], offsets[1]), offsets[1]};
}

} // namespace chunkscope
