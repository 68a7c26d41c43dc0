#include "core/base/utf8.h"
#include "core/chunk/cutter.h"
#include "core/chunk/strategy.h"

#include <deque>

namespace chunkscope {

namespace {

/// LangChain's RecursiveCharacterTextSplitter, faults included: a window costs the sum of its pieces' own lengths,
/// runs never overlap each other, and a piece that no separator divides comes out as it is.
class RecursiveSplitter {
public:
    explicit RecursiveSplitter(Cutter& cutter) : cutter_(cutter), separators_(cutter.options.separators) {}

    void split(Span span, std::size_t firstSeparator) {
        const std::string_view text = cutter_.text.substr(0, span.end);
        std::size_t level = firstSeparator;
        while (level + 1 < separators_.size() && text.find(separators_[level], span.start) == std::string_view::npos)
            ++level;
        const std::string& separator = separators_[level];
        const std::size_t finer = separator.empty() ? separators_.size() : level + 1;

        std::size_t start = span.start;
        if (separator.empty()) {
            for (; start < span.end; start += decodeAt(text, start).size)
                take({start, start + decodeAt(text, start).size}, finer);
        } else {
            const std::size_t kept = cutter_.options.keepSeparator == KeepSeparator::End ? separator.size() : 0;
            for (std::size_t at = text.find(separator, start); at != std::string_view::npos;
                 at = text.find(separator, at + separator.size())) {
                take({start, at + kept}, finer);
                start = at + kept;
            }
            take({start, span.end}, finer);
        }
        endRun();
    }

private:
    struct Piece {
        Span span;
        std::size_t length;
    };

    void take(Span span, std::size_t finer) {
        if (span.empty())
            return;
        const std::size_t size = cutter_.options.size;
        const std::size_t length = cutter_.ruler.length(span);
        if (length >= size) {
            endRun();
            finer < separators_.size() ? split(span, finer) : cutter_.add(span);
            return;
        }
        if (cost_ + length > size) {
            emitWindow();
            for (; cost_ > cutter_.overlap || cost_ + length > size; window_.pop_front())
                cost_ -= window_.front().length;
        }
        window_.push_back({span, length});
        cost_ += length;
    }

    void emitWindow() {
        if (window_.empty())
            return;
        if (const Span span = trimmed(cutter_.text, {window_.front().span.start, window_.back().span.end});
            !span.empty())
            cutter_.add(span);
    }

    void endRun() {
        emitWindow();
        window_.clear();
        cost_ = 0;
    }

    Cutter& cutter_;
    const std::vector<std::string>& separators_;
    std::deque<Piece> window_;
    std::size_t cost_ = 0;
};

} // namespace

StrategyDescriptor describeRecursiveStrategy() {
    return {
        .cut = [](Cutter& cutter) { RecursiveSplitter(cutter).split(cutter.region(), 0); },
        .policy = [](const ChunkOptions& options, const Outline& outline) -> std::string_view {
            return options.unit == Unit::Sentences && outline.revisions().boundaries ? "recursive-v2" : "recursive-v1";
        },
        .options = {"separators", "keep-separator"},
        .reasons = {.end = "The next piece between separators would have taken the sum of the pieces over the size.",
                    .overSize = "Recursive never measures a whole chunk, and passes on a piece that it cannot divide.",
                    .lessOverlap = "Recursive repeats only whole pieces of the same run that fit into the overlap.",
                    .moreOverlap = "Recursive adds up its pieces' own lengths, and joined they are longer."}};
}

} // namespace chunkscope
