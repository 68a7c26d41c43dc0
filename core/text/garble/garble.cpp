#include "core/text/garble/garble.h"

#include "core/text/garble/word_looks.h"
#include "core/text/language.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

namespace chunkscope {

namespace {

using garble::Look;
using garble::WordLook;

// The shares of a text, in words with one look, that separate garble from what sound text has now and then.
constexpr double leastUnknown = 0.15;
constexpr double leastForeign = 0.30;
constexpr double leastSymbols = 0.35;
/// Source code is full of signs too, but has real words among them.
constexpr double mostWordsAmongSymbols = 0.05;
constexpr double leastUnpronounceable = 0.30;
/// Where no language can be detected either.
constexpr double leastUnpronounceableInNoLanguage = 0.15;
constexpr double leastRunTogether = 0.35;
constexpr double leastLetterSpaced = 0.30;
/// Poor OCR shows several signs at once, which add up.
constexpr double leastMisread = 0.10;
/// A convention, such as the star in "Lehrer*innen", needs only one kind of sign.
constexpr std::size_t fewestKindsOfStraySign = 3;
/// Fewer wrong characters than a few words have say nothing.
constexpr std::size_t fewestWrong = 24;
/// Separates letter-spacing from variables and initials.
constexpr std::size_t fewestSpacedLetters = 5;
/// Separates prose from a list or a row of abbreviations.
constexpr std::size_t fewestWordsInProse = 4;

class GarbleCounter {
public:
    explicit GarbleCounter(std::string_view text) : text_(text) {}

    void add(Span span, bool isCode) {
        const std::string_view text = text_.substr(0, span.end);
        for (Span word{span.start, span.start}; (word.start = skipWhile(text, word.end, isSpace)) < span.end;) {
            if (word.start > word.end + 1)
                endLetters();
            word.end = skipWhile(text, word.start, std::not_fn(isSpace));
            const WordLook look = garble::lookOf(word.of(text));
            total_ += look.size;
            if (isCode && look.look != Look::Unknown)
                continue;
            if (look.isPlain && look.size == 1)
                letters_.push_back(word);
            else
                endLetters();
            if (!look.isPlain || isOneOf(text[word.end - 1], U",;"))
                endProse();
            inRealWords_ += look.isPlain && look.look == Look::Sound && look.size > 2 ? look.size : 0;
            proseWords_ += look.isPlain ? 1 : 0;
            if (look.look == Look::Unpronounceable)
                unpronounceable_.push_back(word);
            else if (look.look != Look::Sound)
                note(of(look.look), word, look.wrong);
            if (look.sign != 0)
                straySigns_.insert(look.sign);
        }
        endLetters();
        endProse();
    }

    Garble verdict(Span whole) {
        const bool hasStraySigns = straySigns_.size() >= fewestKindsOfStraySign;
        Tally all = spaced_;
        for (const Tally& tally : looks_)
            all.wrong += tally.wrong;
        const std::size_t misread = of(Look::StraySign).wrong + of(Look::Unpronounceable).wrong + spaced_.wrong;

        const bool isMisread = hasStraySigns && misread >= fewestWrong && shareOf(misread) >= leastMisread &&
                               !reaches(of(Look::Unpronounceable), leastUnpronounceable) &&
                               !reaches(of(Look::Foreign), leastForeign);

        Garble result{.share = shareOf(all.wrong)};
        if (reaches(of(Look::Unknown), leastUnknown))
            result.cause = GarbleCause::UnknownCharacters;
        else if (reaches(spaced_, leastLetterSpaced))
            result.cause = GarbleCause::LetterSpacing;
        else if (reaches(of(Look::RunTogether), leastRunTogether))
            result.cause =
                hasVowels(of(Look::RunTogether).words) ? GarbleCause::LostSpaces : GarbleCause::WrongCharacters;
        else if (isMisread)
            result.cause = GarbleCause::PoorOcr;
        else if (hasWrongCharacters(whole))
            result.cause = GarbleCause::WrongCharacters;
        if (result) {
            result.words = std::move(all.words);
            for (const Tally& tally : looks_)
                result.words.insert(result.words.end(), tally.words.begin(), tally.words.end());
            std::sort(result.words.begin(), result.words.end());
        }
        return result;
    }

private:
    struct Tally {
        std::size_t wrong = 0;
        std::vector<Span> words;
    };

    Tally& of(Look look) { return looks_.at(static_cast<std::size_t>(look)); }

    static void note(Tally& tally, Span word, std::size_t wrong) {
        tally.wrong += wrong;
        tally.words.push_back(word);
    }

    double shareOf(std::size_t count) const {
        return std::min(1.0, static_cast<double>(count) / static_cast<double>(std::max<std::size_t>(total_, 1)));
    }

    bool reaches(const Tally& tally, double least) const {
        return tally.wrong >= fewestWrong && shareOf(tally.wrong) >= least;
    }

    bool hasWrongCharacters(Span whole) {
        const Tally& unpronounceable = of(Look::Unpronounceable);
        return reaches(of(Look::Foreign), leastForeign) || reaches(unpronounceable, leastUnpronounceable) ||
               (reaches(of(Look::Symbols), leastSymbols) && shareOf(inRealWords_) <= mostWordsAmongSymbols &&
                usesAllSigns()) ||
               (reaches(unpronounceable, leastUnpronounceableInNoLanguage) &&
                unpronounceable.wrong >= 2 * fewestWrong && detectLanguage(whole.of(text_)) == "und");
    }

    /// A font that numbers its glyphs from 33 uses the signs from "!" to "/" alike. Code and formulas favour a few.
    bool usesAllSigns() {
        constexpr std::size_t fewestKinds = 8;
        std::array<std::size_t, '/' - '!' + 1> counts{};
        for (const Span word : of(Look::Symbols).words)
            for (const char c : word.of(text_))
                if (c >= '!' && c <= '/')
                    ++counts.at(static_cast<std::size_t>(c - '!'));
        return static_cast<std::size_t>(std::ranges::count_if(counts, [](std::size_t count) { return count > 1; })) >=
               fewestKinds;
    }

    /// Whether a quarter or more of the letters are vowels, as in any language that is written with an alphabet.
    bool hasVowels(const std::vector<Span>& words) const {
        std::size_t letters = 0;
        std::size_t vowels = 0;
        for (const Span word : words) {
            for (std::size_t at = word.start; at < word.end; at += decodeAt(text_, at).size) {
                const char32_t c = pointAt(text_, at);
                letters += isLetter(c) ? 1 : 0;
                vowels += isLetter(c) && garble::isVowel(c) ? 1 : 0;
            }
        }
        return 4 * vowels >= letters;
    }

    /// Single letters spell words if they have vowels and several kinds, and do not recite the alphabet.
    void endLetters() {
        if (letters_.size() >= fewestSpacedLetters) {
            std::set<char32_t> kinds;
            std::size_t inOrder = 0;
            char32_t before = 0;
            for (const Span letter : letters_) {
                const char32_t c = pointAt(text_, skipWhile(text_, letter.start, std::not_fn(isLetter)));
                kinds.insert(c);
                inOrder += c == before + 1 || c == before ? 1 : 0;
                before = c;
            }
            const bool isAlphabet = isUpper(before) || isLower(before);
            if (kinds.size() >= 4 && 2 * inOrder < letters_.size() && before < 0x1D400 &&
                (isAlphabet ? hasVowels(letters_) : letters_.size() >= 2 * fewestSpacedLetters))
                note(spaced_, {letters_.front().start, letters_.back().end}, letters_.size());
        }
        letters_.clear();
    }

    void endProse() {
        if (proseWords_ >= fewestWordsInProse)
            for (const Span word : unpronounceable_)
                note(of(Look::Unpronounceable), word, word.size());
        unpronounceable_.clear();
        proseWords_ = 0;
    }

    std::string_view text_;
    std::size_t total_ = 0;
    std::size_t inRealWords_ = 0;
    std::array<Tally, garble::lookCount> looks_;
    Tally spaced_;
    std::set<char32_t> straySigns_;
    /// The single letters that the last words were.
    std::vector<Span> letters_;
    /// How many plain words came last, and those of them that would count if they turn out to be prose.
    std::size_t proseWords_ = 0;
    std::vector<Span> unpronounceable_;
};

} // namespace

Garble judgeGarble(std::string_view text) {
    GarbleCounter counter(text);
    counter.add({0, text.size()}, false);
    return counter.verdict({0, text.size()});
}

Garble judgeGarble(const Document& document, Span span) {
    GarbleCounter counter(document.text);
    const auto& blocks = document.blocks;
    auto block = std::partition_point(blocks.begin(), blocks.end(),
                                      [&](const Block& each) { return each.span.start <= span.start; });
    std::size_t at = span.start;
    for (block -= block == blocks.begin() ? 0 : 1; block != blocks.end() && block->span.start < span.end; ++block) {
        if (block->kind == BlockKind::Code && block->span.end > at) {
            const Span code{std::max(at, block->span.start), std::min(span.end, block->span.end)};
            counter.add({at, code.start}, false);
            counter.add(code, true);
            at = code.end;
        }
    }
    counter.add({at, span.end}, false);
    return counter.verdict(span);
}

std::string_view describe(GarbleCause cause) {
    switch (cause) {
    case GarbleCause::None:
        break;
    case GarbleCause::UnknownCharacters:
        return "unknown characters";
    case GarbleCause::WrongCharacters:
        return "a broken font or the wrong encoding";
    case GarbleCause::PoorOcr:
        return "poor OCR";
    case GarbleCause::LostSpaces:
        return "lost spaces";
    case GarbleCause::LetterSpacing:
        return "spaces between letters";
    }
    return "";
}

} // namespace chunkscope
