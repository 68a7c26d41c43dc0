#include "core/measure/pieces/token_marks.h"

#include "core/base/byte_block.h"
#include "core/base/utf8.h"
#include "core/measure/pieces/piece_cache.h"

#include <algorithm>
#include <future>
#include <span>
#include <utility>

namespace chunkscope {
namespace {

/// Below this, a text is indexed in a few frames, and a second thread would only take a core from painting.
constexpr std::size_t twoThreadBytes = std::size_t{4} << 20U;
constexpr std::size_t bytesBetweenReports = std::size_t{256} << 10U;
/// Words are found this many ahead of their look-up, which hides the wait for memory.
constexpr std::size_t batchWords = 64;
/// Words that the cache lacks are encoded this many at a time, which keeps the vocabulary in the processor's cache.
constexpr std::size_t newWordsTogether = 2048;
constexpr std::size_t newWordsAhead = 4;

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

/// Marks a part of the text that starts and ends between two pieces. It takes the text a word at a time, where a word
/// is one piece, or the few that lie between two clean cuts: " don't", for example.
class PartMarker {
public:
    PartMarker(const PieceTokenizer& tokenizer, std::string_view text, Span part, TokenMarks& marks, const Work& work)
        : tokenizer_(tokenizer), text_(text), part_(part), marks_(marks), work_(work) {}

    /// Gives the part's crowded tokens.
    std::vector<std::size_t> mark() {
        std::size_t start = part_.start;
        marks_.pieces.add(start);
        for (std::size_t base = start; base < part_.end; base += ByteBlock::size) {
            const std::uint64_t cuts = tokenizer_.cleanCuts(text_, base);
            marks_.pieces.addMask(base, cuts);
            forEachBit(cuts, [&](std::size_t i) {
                const Span stretch{std::exchange(start, base + i), base + i};
                if (!stretch.empty() && isShort(stretch))
                    add(stretch);
                else
                    addPieces(stretch);
            });
        }
        addPieces({start, part_.end});
        lookUpBatch();
        markNewWords();
        return std::move(crowded_);
    }

private:
    static bool isShort(Span word) { return word.size() <= PieceCache::maxPieceBytes; }

    void add(Span word) {
        batch_[batched_] = {word, cache_.addressOf(text_, word)};
        if (++batched_ == batch_.size())
            lookUpBatch();
    }

    void addPieces(Span stretch) {
        for (Span piece{stretch.start, stretch.start}; piece.end < stretch.end;) {
            piece = {piece.end, tokenizer_.pieceEnd(text_, piece.end)};
            marks_.pieces.add(piece.start);
            if (isShort(piece)) {
                add(piece);
            } else {
                newWords_.push_back(piece);
                keepUp(piece.end);
            }
        }
    }

    void lookUpBatch() {
        std::size_t reached = part_.start;
        for (const auto& [word, address] : std::span(batch_).first(std::exchange(batched_, 0))) {
            const PieceCache::Shape* shape = cache_.find(tokenizer_, address, word.start == 0);
            if (shape != nullptr && !shape->crowded)
                marks_.tokens.addMask(word.start, shape->starts);
            else
                newWords_.push_back(word);
            reached = word.end;
        }
        keepUp(reached);
    }

    /// Encodes the new words once there are enough of them, and reports progress.
    void keepUp(std::size_t reached) {
        if (newWords_.size() >= newWordsTogether || reached >= nextReport_)
            markNewWords();
        if (reached >= nextReport_ && !part_.empty()) {
            work_.report("Counting tokens",
                         static_cast<double>(reached - part_.start) / static_cast<double>(part_.size()));
            nextReport_ = reached + bytesBetweenReports;
        }
    }

    void markNewWords() {
        for (std::size_t i = 0; i < newWords_.size(); ++i) {
            if (i + 2 * newWordsAhead < newWords_.size()) {
                __builtin_prefetch(text_.data() + newWords_[i + 2 * newWordsAhead].start);
                if (const Span coming = newWords_[i + newWordsAhead]; isShort(coming)) {
                    cache_.addressOf(text_, coming);
                    tokenizer_.prefetchPiece(coming.of(text_));
                }
            }
            const Span word = newWords_[i];
            if (isShort(word)) {
                if (const PieceCache::Shape shape = cache_.shapeOfPieces(tokenizer_, text_, word); !shape.crowded) {
                    marks_.tokens.addMask(word.start, shape.starts);
                    continue;
                }
            }
            markEach(cache_.encode(tokenizer_, word.of(text_), word.start == 0, work_), text_, word, marks_.tokens,
                     crowded_);
        }
        newWords_.clear();
    }

    struct Sought {
        Span word;
        PieceCache::Address address;
    };

    const PieceTokenizer& tokenizer_;
    std::string_view text_;
    Span part_;
    TokenMarks& marks_;
    const Work& work_;
    PieceCache& cache_ = PieceCache::ofThisThread();
    std::array<Sought, batchWords> batch_{};
    std::size_t batched_ = 0;
    std::vector<Span> newWords_;
    std::vector<std::size_t> crowded_;
    std::size_t nextReport_ = 0;
};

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
        second = std::async(std::launch::async, [&] {
            return PartMarker(tokenizer, text, {middle, text.size()}, marks, {work.stop, {}}).mark();
        });
    marks.crowded = PartMarker(tokenizer, text, {0, middle}, marks, work).mark();
    if (second.valid())
        for (const std::size_t start : second.get())
            marks.crowded.push_back(start);
    std::ranges::sort(marks.crowded);
    marks.pieces.add(text.size());
    return marks;
}

} // namespace chunkscope
