#include "core/base/utf8.h"
#include "core/chunk/cutter.h"
#include "core/chunk/strategy.h"
#include "core/text/boundaries/graphemes.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Windows stand on a grid of units. One leaves it only to keep a grapheme whole, or where its trimmed text counts for
/// more than it did inside the document.
class Windows {
public:
    explicit Windows(Cutter& cutter)
        : cutter_(cutter), ruler_(cutter.ruler),
          text_(cutter.text.substr(0, trimmed(cutter.text, cutter.region()).end)),
          overlap_(std::min(cutter.overlap, cutter.room - 1)) {}

    void cut() {
        const std::size_t step = cutter_.room - overlap_;
        std::size_t from = ruler_.position(cutter_.region().start);
        for (std::size_t fresh = skipSpace(std::min(cutter_.region().start, text_.size())); fresh < text_.size();
             fresh = skipSpace(cutter_.last().end)) {
            // Windows that would add only white space are passed over.
            if (const std::size_t wanted = ruler_.position(afterGrapheme(fresh)); from + cutter_.room < wanted)
                from += (wanted - from - cutter_.room + step - 1) / step * step;
            Span span{startAt(from, fresh), 0};
            std::size_t to = from + cutter_.room;
            span.end = endAt(span.start, to, fresh);
            if (span.end <= fresh) {
                to = ruler_.position(fresh) + cutter_.room;
                span = {fresh, std::max(endAt(fresh, to, fresh), afterGrapheme(fresh))};
                to = ruler_.position(span.end);
            }
            cutter_.add(span);
            from = to - std::min(to, overlap_);
        }
    }

private:
    std::size_t skipSpace(std::size_t offset) const { return trimmed(text_, {offset, text_.size()}).start; }
    std::size_t afterGrapheme(std::size_t offset) const { return cutAtOrAfter(text_, offset + 1); }
    std::size_t offsetAt(std::size_t unit) const { return std::min(ruler_.offsetAt(unit), text_.size()); }

    /// The start at or after unit `from` that advances, loses no text, and shares no more than the overlap.
    std::size_t startAt(std::size_t from, std::size_t fresh) const {
        const Span last = cutter_.last();
        if (last.empty() || overlap_ == 0)
            return fresh;
        for (;; ++from) {
            const std::size_t start = skipSpace(cutAtOrAfter(text_, std::max(offsetAt(from), last.start + 1)));
            if (start >= last.end)
                return fresh;
            if (ruler_.length({start, last.end}) <= overlap_)
                return start;
        }
    }

    /// The last end at or before unit `to` that fits, with `to` lowered to it. At most `fresh` if no new text fits.
    std::size_t endAt(std::size_t start, std::size_t& to, std::size_t fresh) const {
        for (;; --to) {
            const std::size_t wanted = offsetAt(to);
            const std::size_t cut = cutAtOrBefore(text_, wanted);
            if (cut <= fresh)
                return cut;
            if (cut < wanted)
                to = std::min(to, ruler_.position(cut));
            const std::size_t end = trimmed(text_, {start, cut}).end;
            if (cutter_.fits({start, end}))
                return end;
            if (to == 0)
                return fresh;
        }
    }

    Cutter& cutter_;
    const Ruler& ruler_;
    std::string_view text_;
    std::size_t overlap_;
};

} // namespace

StrategyDescriptor describeWindowStrategy() {
    return {.cut = [](Cutter& cutter) { Windows(cutter).cut(); },
            .policy = [](const ChunkOptions& options, const Outline& outline) -> std::string_view {
                // The ids of word-window-v1 name no other option, so it is only for windows that nothing else shapes.
                if (options.unit == Unit::Words && options.parentSize == 0)
                    return "word-window-v1";
                return options.unit == Unit::Sentences && outline.revisions().boundaries ? "window-v2" : "window-v1";
            },
            .reasons = {.end = "A window ends when it has reached the size, wherever that falls.",
                        .lessOverlap = "A window is trimmed of white space, and keeps whole characters."}};
}

} // namespace chunkscope
