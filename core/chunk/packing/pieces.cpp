#include "core/chunk/packing/pieces.h"

#include "core/base/utf8.h"
#include "core/text/boundaries/graphemes.h"
#include "core/text/boundaries/words.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// A word that is longer than the size is divided into runs of this share of it, so chunks still come out nearly full.
constexpr std::size_t runsPerChunk = 16;
/// A span's own count differs from the difference of its positions by fewer units than this.
constexpr std::size_t positionSlack = 3;

/// Empty if the span holds only white space.
Span firstSpacedWord(std::string_view text, Span span) {
    const auto skip = [&](std::size_t at, bool spaces) {
        while (at < span.end && isSpace(decodeAt(text, at).point) == spaces)
            at += decodeAt(text, at).size;
        return at;
    };
    const std::size_t start = skip(span.start, true);
    return {start, skip(start, false)};
}

/// Divides one sentence that does not fit.
class Divider {
public:
    Divider(const Cutter& cutter, std::size_t sentence, const Surroundings& around, const PieceSink& pieces)
        : cutter_(cutter), sentence_(sentence), around_(around), pieces_(pieces),
          before_(cutter.outline.places()[sentence].before) {}

    void divide() {
        for (const Span clause : clausesOf(cutter_.text, cutter_.spanOf({sentence_, sentence_ + 1}))) {
            if (fitsWith(cutter_, clause, around_))
                add(clause);
            else
                divideClause(clause);
            before_ = Boundary::Clause;
        }
    }

private:
    /// A word that fits by itself stays whole: the context and the heading before it give way.
    void divideClause(Span clause) {
        for (Span spaced = firstSpacedWord(cutter_.text, clause); !spaced.empty();
             spaced = firstSpacedWord(cutter_.text, {spaced.end, clause.end})) {
            const bool whole = fitsWith(cutter_, spaced, around_);
            for (const Span word : whole ? std::vector{spaced} : dictionaryWords(cutter_.text, spaced)) {
                if (whole || cutter_.fits(word))
                    add(word);
                else
                    divideWord(word);
                before_ = Boundary::Word;
            }
        }
    }

    void divideWord(Span word) {
        const std::string_view text = cutter_.text.substr(0, word.end);
        for (std::size_t start = word.start; start < word.end;) {
            const std::size_t grapheme = cutAtOrAfter(text, start + 1);
            const std::size_t run = cutter_.ruler.offsetAt(cutter_.ruler.position(start) + cutter_.room / runsPerChunk);
            std::size_t end = std::max(grapheme, cutAtOrBefore(text, std::min(run, word.end)));
            while (end > grapheme && !cutter_.fits({start, end}))
                end = std::max(grapheme, cutAtOrBefore(text, start + (end - start) / 2));
            add({start, end});
            before_ = Boundary::Grapheme;
            start = end;
        }
    }

    void add(Span span) {
        cutter_.work.throwIfStopped();
        pieces_(pieceOf(cutter_, span, sentence_, before_));
        around_.leadStart = SIZE_MAX;
    }

    const Cutter& cutter_;
    std::size_t sentence_;
    Surroundings around_;
    const PieceSink& pieces_;
    Boundary before_;
};

} // namespace

bool fitsWith(const Cutter& cutter, Span span, const Surroundings& around) {
    return around.leadStart < span.start ? cutter.fits({around.leadStart, span.end}, around.leadContext)
                                         : cutter.fits(span, around.context);
}

void divideSentence(const Cutter& cutter, std::size_t sentence, const Surroundings& around, const PieceSink& pieces) {
    // Any part of a sentence counts as a whole one, so dividing it would gain nothing.
    if (cutter.options.unit == Unit::Sentences)
        addWhole(cutter, {sentence, sentence + 1}, {}, pieces);
    else
        Divider(cutter, sentence, around, pieces).divide();
}

std::optional<Chunk> overlappingChunk(const Cutter& cutter, Span fresh, std::string_view context, std::size_t floor) {
    const Span last = cutter.last();
    if (cutter.overlap == 0 || last.empty() || floor >= last.end)
        return std::nullopt;
    const Ruler& ruler = cutter.ruler;
    const auto back = [&](std::size_t offset, std::size_t units) {
        const std::size_t position = ruler.position(offset);
        return position - std::min(position, units + positionSlack);
    };
    const std::size_t earliest =
        std::max({floor, last.start + 1,
                  ruler.offsetAt(std::max(back(last.end, cutter.overlap), back(fresh.end, cutter.room)))});
    const auto from = [&](std::size_t start) {
        return start >= earliest ? cutter.within({start, fresh.end}, context) : std::nullopt;
    };

    const std::vector<Span>& sentences = cutter.outline.sentences();
    for (std::size_t i = cutter.outline.sentenceAt(earliest); i < sentences.size() && sentences[i].start < last.end;
         ++i)
        if (const auto chunk = from(sentences[i].start))
            return chunk;
    if (earliest >= last.end || cutter.options.unit == Unit::Sentences)
        return std::nullopt;

    // From just before `earliest`, so that a word which starts earlier is not taken for one that starts there.
    Span word{0, codePointStart(cutter.text, earliest - 1)};
    while (word.end < last.end) {
        word = firstSpacedWord(cutter.text, {word.end, last.end});
        if (const auto chunk = from(word.start))
            return chunk;
    }
    if (cutter.options.unit != Unit::Words)
        for (const Span part : dictionaryWords(cutter.text, word))
            if (const auto chunk = from(part.start); chunk && !isInsideWord(cutter.text, part.start))
                return chunk;
    return std::nullopt;
}

} // namespace chunkscope
