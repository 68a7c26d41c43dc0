#pragma once

#include "core/base/span.h"
#include "core/text/pattern.h"

#include <optional>
#include <string>
#include <vector>

namespace chunkscope::hf {

/// What Replace and Split look for: a literal string, or a regular expression.
class Pattern {
public:
    /// Throws an Error for an expression that is wrong, or that PCRE2 would read otherwise than Oniguruma does.
    Pattern(std::string source, bool isRegex);

    const std::string& source() const { return source_; }
    bool isRegex() const { return regex_.has_value(); }

    /// Appends the matches, in order. Throws an Error if the search is too costly.
    void findAll(std::string_view text, std::vector<Span>& matches) const;

private:
    std::string source_;
    std::optional<chunkscope::Pattern> regex_;
};

} // namespace chunkscope::hf
