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
constexpr std::size_t batchPieces = 32;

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

/// Marks the pieces of a part that starts and ends between two of them. Gives its crowded tokens.
std::vector<std::size_t> markPart(const PieceTokenizer& tokenizer, std::string_view text, Span part, TokenMarks& marks,
                                  const Work& work) {
    PieceCache& cache = PieceCache::ofThisThread();
    std::vector<std::size_t> crowded;
    std::array<std::size_t, batchPieces + 1> ends{};
    for (std::size_t at = part.start, nextReport = at; at < part.end;) {
        if (at >= nextReport) {
            work.report("Counting tokens", static_cast<double>(at - part.start) / static_cast<double>(part.size()));
            nextReport = at + bytesBetweenReports;
        }
        std::size_t count = 0;
        for (ends[0] = at; count < batchPieces && at < part.end; ends[++count] = at) {
            at = tokenizer.pieceEnd(text, at);
            if (at - ends[count] <= PieceCache::maxPieceBytes)
                cache.prefetch(text, {ends[count], at});
        }
        for (std::size_t i = 0; i < count; ++i) {
            const Span piece{ends[i], ends[i + 1]};
            marks.pieces.add(piece.start);
            const bool first = piece.start == 0;
            if (piece.size() <= PieceCache::maxPieceBytes) {
                if (const PieceCache::Shape shape = cache.shape(tokenizer, text, piece, first); !shape.crowded) {
                    marks.tokens.addMask(piece.start, shape.starts);
                    continue;
                }
            }
            markEach(cache.encode(tokenizer, piece.of(text), first, work), text, piece, marks.tokens, crowded);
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
