#pragma once

#include "core/base/span.h"
#include "core/base/work.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace chunkscope {

/// A compiled PCRE2 pattern for UTF-8, in which `^` and `$` hold at every line. Any thread may use it.
class Pattern {
public:
    /// What ends a line, for `^`, `$` and `.`.
    enum class LineEnds : bool { Any, LineFeed };

    /// Throws an Error that names the fault and its place.
    explicit Pattern(std::string_view source, LineEnds lineEnds = LineEnds::Any);

    /// The first match that starts at or after an offset. It allocates nothing, so it suits many short texts, while
    /// `Matches` suits a long one. Throws an Error where the pattern runs away.
    std::optional<Span> find(std::string_view text, std::size_t from = 0) const;

    /// The number of the group with this name or number, if there is one.
    std::optional<std::size_t> group(const std::string& name) const;

private:
    friend class Matches;
    struct Code;
    [[noreturn]] void runAway() const;

    std::string source_;
    std::shared_ptr<const Code> code_;
};

/// Steps through a pattern's matches in a text. Throws an Error where the pattern runs away.
class Matches {
public:
    /// The clock also counts what the caller does with the matches, so it is only for patterns that users wrote.
    enum class Clock : bool { Off, On };

    Matches(const Pattern& pattern, std::string_view text, const Work& work, Clock clock = Clock::Off);
    ~Matches();
    Matches(const Matches&) = delete;
    Matches& operator=(const Matches&) = delete;

    bool next();

    /// Empty for a group that took no part.
    Span span(std::size_t group = 0) const;

    /// The next search starts here, which must be after the present match's start.
    void resumeAt(std::size_t offset) { at_ = offset; }

private:
    struct State;

    const Pattern& pattern_;
    std::string_view text_;
    const Work& work_;
    std::size_t at_ = 0;
    std::unique_ptr<State> state_;
};

} // namespace chunkscope
