#include "core/clean/rules/mojibake/whole_words.h"

#include "core/clean/rules/mojibake/code_pages.h"
#include "core/clean/rules/mojibake/oddness.h"
#include "core/text/letters.h"

#include <algorithm>
#include <span>
#include <string>

namespace chunkscope::cleaning {

namespace {

// The gains that separate a misreading from sound text that is valid UTF-8 by chance.
constexpr int leastGainOfLine = 4;
constexpr int leastGainOfWord = 9;
/// What speaks against taking a space for a lost no-break space.
constexpr int costOfGuess = 5;

/// What speaks against a page, since it is seldom the one.
int costOfPage(std::size_t page) {
    return page == 0 ? 0 : page < CodePages::usualCount ? 1 : 2;
}

int gainOf(std::u32string_view line, std::size_t start, std::size_t end, std::span<const Sequence> sequences) {
    std::u32string meant;
    int gain = oddnessOf(line.substr(start, end - start));
    for (const Sequence& sequence : sequences) {
        meant.append(line.substr(start, sequence.start - start)) += sequence.meant;
        gain -= sequence.guessed && sequence.meant != 0xFFFD ? costOfGuess : 0;
        start = sequence.end;
    }
    return gain - oddnessOf(meant.append(line.substr(start, end - start)));
}

/// Two signs that stand in no word, such as "√π", which is "ù" on a Macintosh.
bool mayBeFormula(std::u32string_view line, const Sequence& sequence) {
    const auto letterAt = [&](std::size_t at) { return at < line.size() && isAsciiLetter(line[at]) ? 1 : 0; };
    const int before = letterAt(sequence.start - 1) * (1 + letterAt(sequence.start - 2));
    const int after = letterAt(sequence.end) * (1 + letterAt(sequence.end + 1));
    return sequence.end - sequence.start == 2 && before + after < 2 && !isLetter(line[sequence.start]) &&
           !(line[sequence.start] >= U'─' && isLetter(line[sequence.start + 1]));
}

} // namespace

Reading readWholeWords(std::u32string_view line, std::size_t page, bool trusted) {
    const CodePages& pages = CodePages::instance();
    Reading whole{.gain = -costOfPage(page), .isWholeLine = true};
    Reading words{.gain = whole.gain};
    std::vector<Sequence> inWord;
    for (std::size_t start = 0, at = 0; start < line.size(); start = ++at) {
        bool isExplained = true;
        inWord.clear();
        while (at < line.size() && line[at] > ' ') {
            const bool mayLead = isExplained && (pages.leading(line[at]) >> page & 1U) != 0;
            if (const auto sequence = mayLead ? sequenceAt(line, at, page) : std::nullopt) {
                inWord.push_back(withItsSpace(line, *sequence));
                at = inWord.back().end;
            } else {
                isExplained = isExplained && line[at] < 0x80;
                ++at;
            }
        }
        whole.isWholeLine = whole.isWholeLine && isExplained;
        if (!isExplained || inWord.empty())
            continue;
        int gain = gainOf(line, start, at, inWord);
        if (page != 0 && inWord.size() == 1 && mayBeFormula(line, inWord[0]))
            gain = std::min(gain, 0);
        for (Reading* reading : {&whole, &words}) {
            if (reading == &whole ? whole.isWholeLine : gain >= leastGainOfWord) {
                reading->sequences.insert(reading->sequences.end(), inWord.begin(), inWord.end());
                reading->gain += gain;
            }
        }
    }
    if (whole.isWholeLine && !whole.sequences.empty()) {
        whole.gain += trusted ? leastGainOfLine + costOfPage(page) : 0;
        if (whole.gain >= leastGainOfLine)
            return whole;
    }
    return words.sequences.empty() ? Reading() : words;
}

} // namespace chunkscope::cleaning
