#include "core/measure/pieces/token_index.h"

#include "core/base/utf8.h"
#include "core/measure/pieces/piece_cache.h"

#include <algorithm>
#include <array>
#include <optional>

namespace chunkscope {
namespace {

/// Above this size, a piece is cheaper to measure by its ends than to encode.
constexpr std::size_t longPieceBytes = 40;
/// How far into a long piece its own tokens are given to fall in step with the text's. In a repeated pattern they
/// never do.
constexpr std::array<std::size_t, 3> margins{6, 24, 160};
/// How much of a span is first joined to a context, to see where their pieces part.
constexpr std::size_t firstGlanceBytes = 32;
/// Two characters, which is as far as a tokenizer looks past the end of such a piece, white space aside.
constexpr std::size_t lookaheadBytes = 8;
constexpr std::size_t rememberedContexts = 2048;

std::size_t trailingSpaceStart(std::string_view text, Span span) {
    while (!span.empty()) {
        const Decoded last = decodeBefore(text, span.end);
        if (!isSpace(last.point))
            break;
        span.end -= last.size;
    }
    return span.end;
}

class TokenIndex final : public Ruler {
public:
    TokenIndex(const PieceTokenizer& tokenizer, std::string_view text, TokenMarks marks)
        : tokenizer_(tokenizer), text_(text), pieces_(std::move(marks.pieces)), tokens_(std::move(marks.tokens)),
          crowded_(std::move(marks.crowded)) {
        for (std::size_t byte = 0; byte < 0x80; ++byte)
            opensLineCleanly_[byte] = (tokenizer.cleanCuts(std::string{'\n', static_cast<char>(byte)}, 0) & 2U) != 0;
    }

    std::size_t length(Span span) const override { return measure(span, true); }

    std::size_t lengthAfter(std::string_view context, Span span) const override {
        if (context.empty())
            return length(span);
        const auto [settled, alone] = counted(context);
        if (partsCleanlyFromContext(span))
            return alone + measure(span, false);
        PieceCache& cache = PieceCache::ofThisThread();
        thread_local std::string joined;
        for (std::size_t glance = firstGlanceBytes;; glance *= 4) {
            const std::size_t seen = codePointStart(text_, std::min(span.end, span.start + glance));
            joined.assign(context).append(Span{span.start, seen}.of(text_));
            std::size_t total = settled.tokens;
            Span piece{0, settled.offset};
            while (piece.end < context.size()) {
                piece = {piece.end, tokenizer_.pieceEnd(joined, piece.end)};
                total += cache.count(tokenizer_, joined, piece, piece.start == 0);
            }
            if (seen == span.end || piece.end + lookaheadBytes <= trailingSpaceStart(joined, {0, joined.size()}))
                return total + measure({span.start + piece.end - context.size(), span.end}, false);
        }
    }

    std::size_t lengthAddedBy(std::string_view context, Span span) const override {
        return partsCleanlyFromContext(span) ? counted(context).alone : Ruler::lengthAddedBy(context, span);
    }

    std::size_t overhead() const override { return tokenizer_.specialTokens(); }

    std::size_t position(std::size_t offset) const override {
        offset = std::min(offset, text_.size());
        // A strategy soon measures from where it has asked for a position.
        __builtin_prefetch(&pieces_.words()[offset / OffsetSet::wordBits]);
        const std::size_t marked = tokens_.countBefore(offset);
        return crowded_.empty() ? marked : marked + (std::ranges::lower_bound(crowded_, offset) - crowded_.begin());
    }

    std::size_t offsetAt(std::size_t position) const override {
        if (position >= tokens_.size() + crowded_.size())
            return text_.size();
        // The last mark with at most `position` tokens before it. With none crowded, there is nothing to search.
        std::size_t low = position - std::min(position, crowded_.size());
        std::size_t high = std::min(position, tokens_.size() - 1);
        while (low < high) {
            const std::size_t middle = (low + high + 1) / 2;
            if (this->position(tokens_.at(middle)) <= position)
                low = middle;
            else
                high = middle - 1;
        }
        return codePointStart(text_, tokens_.at(low));
    }

private:
    /// Where one end of a long piece meets the whole text's tokens, and how many tokens that end has.
    struct Seam {
        std::size_t offset;
        std::size_t tokens;
    };

    bool partsCleanlyFromContext(Span span) const {
        return span.empty() || opensLineCleanly_[static_cast<unsigned char>(text_[span.start])];
    }

    struct CountedContext {
        /// The part whose pieces no text after it can change.
        Seam settled;
        /// The tokens of all of it, taken by itself.
        std::size_t alone;
    };

    /// Remembers its answers, since the same contexts come with many spans, and again at each size.
    CountedContext counted(std::string_view context) const {
        struct Remembered {
            std::uint32_t tokenizer = 0;
            std::string context;
            CountedContext counts{};
        };
        thread_local std::vector<Remembered> all(rememberedContexts);
        Remembered& known = all[std::hash<std::string_view>()(context) % rememberedContexts];
        if (known.tokenizer == tokenizer_.serial() && known.context == context)
            return known.counts;
        CountedContext counts{};
        const std::size_t reach = trailingSpaceStart(context, {0, context.size()});
        for (Span piece; piece.end < context.size();) {
            piece = {piece.end, tokenizer_.pieceEnd(context, piece.end)};
            counts.alone += PieceCache::ofThisThread().count(tokenizer_, context, piece, piece.start == 0);
            if (piece.end + lookaheadBytes <= reach)
                counts.settled = {piece.end, counts.alone};
        }
        known.context = context;
        known.tokenizer = tokenizer_.serial();
        return known.counts = counts;
    }

    /// `first` says that nothing precedes the span.
    std::size_t measure(Span span, bool first) const {
        if (span.empty())
            return 0;
        const std::string_view text = text_.substr(0, span.end);
        const std::size_t settled = pieces_.atOrBefore(trailingSpaceStart(text, span), span.start);
        std::size_t total = 0;
        for (std::size_t at = span.start; at < span.end; first = false) {
            if (at < settled && pieces_.contains(at) && (!tokenizer_.traits().marksStart || first == (at == 0))) {
                total += position(settled) - position(at);
                at = settled;
            } else {
                const Span piece{at, tokenizer_.pieceEnd(text, at)};
                total += countPiece(piece, first);
                at = piece.end;
            }
        }
        return total;
    }

    std::size_t countPiece(Span piece, bool first) const {
        if (piece.size() > longPieceBytes && tokenizer_.traits().mergesPairs) {
            // Only neighbours within one of the text's pieces are known to be right together.
            const std::size_t middle = piece.start + piece.size() / 2;
            const Span shared{pieces_.atOrBefore(middle, piece.start), pieces_.atOrAfter(middle + 1, piece.end)};
            if (const std::optional<Seam> head = headSeam(piece.start, shared))
                if (const std::optional<Seam> tail = tailSeam({head->offset, shared.end}, piece.end))
                    return head->tokens + position(tail->offset) - position(head->offset) + tail->tokens;
        }
        return PieceCache::ofThisThread().count(tokenizer_, text_, piece, first);
    }

    /// Encodes from `start` into `shared` until the last token is one of the text's.
    std::optional<Seam> headSeam(std::size_t start, Span shared) const {
        const OffsetSet& starts = tokens_.members();
        if (start == shared.start && starts.contains(start))
            return Seam{start, 0};
        for (const std::size_t margin : margins) {
            const std::size_t seam = starts.atOrAfter(shared.start + margin, shared.end);
            if (seam == shared.end)
                break;
            const PieceTokens& head = encode({start, seam});
            const std::size_t last = start + head.back().start;
            if (last >= shared.start && starts.atOrAfter(last, seam) == last &&
                starts.atOrAfter(last + 1, seam) == seam)
                return Seam{seam, head.size()};
        }
        return std::nullopt;
    }

    /// Encodes from ever further back in `shared` up to `end`, until the first token is one of the text's.
    std::optional<Seam> tailSeam(Span shared, std::size_t end) const {
        const OffsetSet& starts = tokens_.members();
        if (end == shared.end && (end == text_.size() || starts.contains(end)))
            return Seam{end, 0};
        for (const std::size_t margin : margins) {
            const std::size_t seam = starts.atOrBefore(shared.end - std::min(margin, shared.size()), shared.start);
            const PieceTokens& tail = encode({seam, end});
            if (seam + tail.front().end == starts.atOrAfter(seam + 1, text_.size()))
                return Seam{seam, tail.size()};
        }
        return std::nullopt;
    }

    const PieceTokens& encode(Span part) const {
        return PieceCache::ofThisThread().encode(tokenizer_, part.of(text_), false);
    }

    const PieceTokenizer& tokenizer_;
    std::string_view text_;
    OffsetSet pieces_;
    RankedOffsets tokens_;
    std::vector<std::size_t> crowded_;
    /// For each byte, whether there is a clean cut between a newline and it.
    std::array<bool, 256> opensLineCleanly_{};
};

} // namespace

std::unique_ptr<Ruler> tokenIndex(const PieceTokenizer& tokenizer, std::string_view text, TokenMarks marks) {
    return std::make_unique<TokenIndex>(tokenizer, text, std::move(marks));
}

} // namespace chunkscope
