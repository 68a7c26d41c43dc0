#include "core/measure/ruler.h"

#include "core/base/byte_block.h"
#include "core/base/utf8.h"
#include "core/measure/pieces/offset_set.h"

#include <algorithm>
#include <utility>

namespace chunkscope {
namespace {

/// A ruler whose units start at the marked offsets.
class MarkedRuler : public Ruler {
public:
    MarkedRuler(std::string_view text, OffsetSet starts) : text_(text), starts_(std::move(starts)) {}

    std::size_t position(std::size_t offset) const final { return starts_.countBefore(std::min(offset, text_.size())); }

    std::size_t offsetAt(std::size_t position) const final {
        return position < starts_.size() ? starts_.at(position) : text_.size();
    }

protected:
    std::string_view text_;
    RankedOffsets starts_;
};

class WordRuler final : public MarkedRuler {
public:
    using MarkedRuler::MarkedRuler;

    std::size_t length(Span span) const override {
        if (span.empty())
            return 0;
        const bool startsInWord = !isSpace(decodeAt(text_, span.start).point);
        return position(span.end) - position(span.start + 1) + (startsInWord ? 1 : 0);
    }

    std::size_t lengthAfter(std::string_view context, Span span) const override {
        return countWords(context) + length(span);
    }
};

class CharRuler final : public MarkedRuler {
public:
    using MarkedRuler::MarkedRuler;

    std::size_t length(Span span) const override {
        return span.empty() ? 0 : position(span.end) - position(span.start);
    }

    std::size_t lengthAfter(std::string_view context, Span span) const override {
        return countCodePoints(context) + length(span);
    }
};

class SentenceRuler final : public MarkedRuler {
public:
    SentenceRuler(std::string_view text, OffsetSet starts, const std::vector<Span>& sentences)
        : MarkedRuler(text, std::move(starts)), sentences_(sentences) {}

    std::size_t length(Span span) const override {
        if (span.empty())
            return 0;
        const std::size_t earlier = position(span.start);
        const bool startsInSentence = earlier > 0 && sentences_[earlier - 1].end > span.start;
        return position(span.end) - earlier + (startsInSentence ? 1 : 0);
    }

    std::size_t lengthAfter(std::string_view context, Span span) const override {
        std::size_t lines = 0;
        for (std::size_t start = 0; start < context.size();) {
            const std::size_t end = std::min(context.find('\n', start), context.size());
            lines += trimmed(context, {start, end}).empty() ? 0 : 1;
            start = end + 1;
        }
        return lines + length(span);
    }

private:
    const std::vector<Span>& sentences_;
};

} // namespace

std::unique_ptr<Ruler> wordRuler(std::string_view text) {
    OffsetSet starts(text.size());
    std::uint64_t afterSpace = 1;
    // The bytes of a space that began in the block before.
    std::uint64_t spilled = 0;
    for (std::size_t base = 0; base < text.size(); base += ByteBlock::size) {
        const ByteBlock block(text, base);
        std::uint64_t spaces = std::exchange(spilled, 0) | block.where([](ByteBlock::Bytes bytes) {
            return ByteBlock::between(bytes, 0x09, 0x0D) || ByteBlock::between(bytes, 0x1C, 0x20);
        });
        const auto mayOpenSpace = [](ByteBlock::Bytes bytes) {
            return bytes == 0xC2 || ByteBlock::between(bytes, 0xE1, 0xE3);
        };
        forEachBit(block.where(mayOpenSpace), [&](std::size_t i) {
            if (const Decoded next = decodeAt(text, base + i); isSpace(next.point)) {
                const std::uint64_t bytes = (1U << next.size) - 1;
                spaces |= bytes << i;
                spilled = bytes >> 1U >> (ByteBlock::size - 1 - i);
            }
        });
        starts.addMask(base, (spaces << 1U | afterSpace) & ~spaces & block.inText());
        afterSpace = spaces >> (ByteBlock::size - 1);
    }
    return std::make_unique<WordRuler>(text, std::move(starts));
}

std::unique_ptr<Ruler> charRuler(std::string_view text) {
    OffsetSet starts(text.size());
    for (std::size_t base = 0; base < text.size(); base += ByteBlock::size) {
        const ByteBlock block(text, base);
        const auto opensCodePoint = [](ByteBlock::Bytes bytes) { return (bytes & 0xC0) != 0x80; };
        starts.addMask(base, block.where(opensCodePoint) & block.inText());
    }
    return std::make_unique<CharRuler>(text, std::move(starts));
}

std::unique_ptr<Ruler> sentenceRuler(std::string_view text, const std::vector<Span>& sentences) {
    OffsetSet starts(text.size());
    for (const Span sentence : sentences)
        starts.add(sentence.start);
    return std::make_unique<SentenceRuler>(text, std::move(starts), sentences);
}

} // namespace chunkscope
