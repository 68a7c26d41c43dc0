#pragma once

#include "core/base/span.h"

#include <algorithm>
#include <memory>
#include <string_view>
#include <vector>

namespace chunkscope {

/// Measures spans of one text in one unit, in about constant time. Immutable, and safe to use from several threads.
/// Offsets are at the starts of code points. The text must outlive it.
class Ruler {
public:
    virtual ~Ruler() = default;

    /// The exact length of the span's text taken by itself, without the overhead. Not monotonic for tokens.
    virtual std::size_t length(Span span) const = 0;

    /// The exact length of `context` followed by the span's text, without the overhead. A context that is not empty
    /// ends in a newline.
    virtual std::size_t lengthAfter(std::string_view context, Span span) const = 0;

    /// How much longer the span's text is after `context` than by itself.
    virtual std::size_t lengthAddedBy(std::string_view context, Span span) const {
        const std::size_t together = lengthAfter(context, span);
        return together - std::min(together, length(span));
    }

    /// What every chunk costs beside its text: the model's special tokens.
    virtual std::size_t overhead() const { return 0; }

    /// How many of the whole text's units start before the offset. Monotonic, and so good for searching; a difference
    /// of two positions is within a few units of the length between them.
    virtual std::size_t position(std::size_t offset) const = 0;

    /// Where the whole text's unit number `position` starts, moved back to the start of a code point; the text's size
    /// if there is no such unit.
    virtual std::size_t offsetAt(std::size_t position) const = 0;
};

/// Words as Python's `str.split` sees them. A span that starts inside a word counts that part as one.
std::unique_ptr<Ruler> wordRuler(std::string_view text);

/// Code points.
std::unique_ptr<Ruler> charRuler(std::string_view text);

/// A span has as many sentences as it touches, and a context one for each line that is not blank. The sentences must
/// outlive the ruler.
std::unique_ptr<Ruler> sentenceRuler(std::string_view text, const std::vector<Span>& sentences);

} // namespace chunkscope
