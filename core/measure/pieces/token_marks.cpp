#include "core/measure/pieces/token_marks.h"

#include "core/base/utf8.h"
#include "core/measure/pieces/piece_cache.h"

#include <algorithm>
#include <future>

namespace chunkscope {
namespace {

/// Below this, a text is indexed in a few frames, and a second thread would only take a core from painting.
constexpr std::size_t twoThreadBytes = std::size_t{4} << 20U;
constexpr std::size_t bytesBetweenReports = std::size_t{256} << 10U;
/// Pieces are found this many ahead of their look-up, which hides the wait for memory.
constexpr std::size_t batchPieces = 64;
/// Pieces that the cache lacks are encoded this many at a time, which keeps the vocabulary in the processor's cache.
constexpr std::size_t newPiecesTogether = 2048;
constexpr std::size_t newPiecesAhead = 4;

void markEach(const PieceTokens& tokens, std::string_view text, Span piece, OffsetSet& starts,
              std::vector<std::size_t>& crowded) {
    for (const PieceToken& token : tokens) {
        // Tokens that come from one code point may use each of its bytes.
        std::size_t at = piece.start + token.start;
        while (starts.contains(at) && at + 1 < piece.end && isContinuation(text[at + 1]))
            ++at;
        if (starts.contains(at))
            crowded.push_back(at);
        else
            starts.add(at);
    }
}

void markNewPieces(const PieceTokenizer& tokenizer, std::string_view text, const std::vector<Span>& pieces,
                   OffsetSet& starts, std::vector<std::size_t>& crowded, const Work& work) {
    PieceCache& cache = PieceCache::ofThisThread();
    const auto isShort = [](Span piece) { return piece.size() <= PieceCache::maxPieceBytes; };
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (i + 2 * newPiecesAhead < pieces.size()) {
            __builtin_prefetch(text.data() + pieces[i + 2 * newPiecesAhead].start);
            if (const Span coming = pieces[i + newPiecesAhead]; isShort(coming)) {
                cache.addressOf(text, coming);
                tokenizer.prefetchPiece(coming.of(text));
            }
        }
        const Span piece = pieces[i];
        const bool first = piece.start == 0;
        if (isShort(piece)) {
            if (const PieceCache::Shape shape = cache.shape(tokenizer, text, piece, first); !shape.crowded) {
                starts.addMask(piece.start, shape.starts);
                continue;
            }
        }
        markEach(cache.encode(tokenizer, piece.of(text), first, work), text, piece, starts, crowded);
    }
}

/// Marks the pieces of a part that starts and ends between two of them. Gives its crowded tokens.
std::vector<std::size_t> markPart(const PieceTokenizer& tokenizer, std::string_view text, Span part, TokenMarks& marks,
                                  const Work& work) {
    const PieceCache& cache = PieceCache::ofThisThread();
    std::vector<std::size_t> crowded;
    std::vector<Span> newPieces;
    std::array<std::size_t, batchPieces + 1> ends{};
    std::array<PieceCache::Address, batchPieces> addresses{};
    for (std::size_t at = part.start, nextReport = at; at < part.end;) {
        if (at >= nextReport) {
            work.report("Counting tokens", static_cast<double>(at - part.start) / static_cast<double>(part.size()));
            nextReport = at + bytesBetweenReports;
        }
        std::size_t count = 0;
        for (ends[0] = at; count < batchPieces && at < part.end; ends[++count] = at) {
            at = tokenizer.pieceEnd(text, at);
            if (at - ends[count] <= PieceCache::maxPieceBytes)
                addresses[count] = cache.addressOf(text, {ends[count], at});
        }
        for (std::size_t i = 0; i < count; ++i) {
            const Span piece{ends[i], ends[i + 1]};
            marks.pieces.add(piece.start);
            const PieceCache::Shape* shape = piece.size() <= PieceCache::maxPieceBytes
                                                 ? cache.find(tokenizer, addresses[i], piece.start == 0)
                                                 : nullptr;
            if (shape != nullptr && !shape->crowded)
                marks.tokens.addMask(piece.start, shape->starts);
            else
                newPieces.push_back(piece);
        }
        if (newPieces.size() >= newPiecesTogether || at >= std::min(part.end, nextReport)) {
            markNewPieces(tokenizer, text, newPieces, marks.tokens, crowded, work);
            newPieces.clear();
        }
    }
    return crowded;
}

/// Where a second thread can start, or else the end of the text.
std::size_t handover(const PieceTokenizer& tokenizer, std::string_view text) {
    if (text.size() < twoThreadBytes)
        return text.size();
    constexpr std::size_t step = OffsetSet::wordBits;
    for (std::size_t at = text.size() / 2 / step * step; at < text.size() / 4 * 3; at += step)
        if (!isContinuation(text[at]) && tokenizer.alwaysCutsAt(text, at))
            return at;
    return text.size();
}

} // namespace

TokenMarks markTokens(const PieceTokenizer& tokenizer, std::string_view text, const Work& work) {
    TokenMarks marks{OffsetSet(text.size()), OffsetSet(text.size()), {}};
    const std::size_t middle = handover(tokenizer, text);
    std::future<std::vector<std::size_t>> second;
    if (middle < text.size())
        second = std::async(std::launch::async,
                            [&] { return markPart(tokenizer, text, {middle, text.size()}, marks, {work.stop, {}}); });
    marks.crowded = markPart(tokenizer, text, {0, middle}, marks, work);
    if (second.valid())
        for (const std::size_t start : second.get())
            marks.crowded.push_back(start);
    marks.pieces.add(text.size());
    return marks;
}

} // namespace chunkscope
