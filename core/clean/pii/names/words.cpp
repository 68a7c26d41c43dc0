#include "core/clean/pii/names/words.h"

#include "core/clean/lines.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

/// A longer paragraph is cut at the next full stop or line end, or else at twice this size.
constexpr std::size_t partBytes = 32'768;

bool isWordly(char32_t c) {
    return isAlphanumeric(c) && !isUnspaced(c);
}

std::size_t wordEnd(std::string_view text, std::size_t start) {
    if (isUnspaced(pointAt(text, start)))
        return start + decodeAt(text, start).size;
    for (std::size_t end = start;;) {
        end = skipWhile(text, end, isWordly);
        const char32_t joiner = pointAt(text, end);
        if (!isOneOf(joiner, U"-'’"))
            return end;
        const std::size_t next = end + decodeAt(text, end).size;
        const std::string_view rest = Span{next, skipWhile(text, next, isWordly)}.of(text);
        // "Anna-led" and "Anna's" hold a name that "Ban Ki-moon" and "d'Arc" do not end with.
        const bool goesOn = isUpper(pointAt(rest, 0)) ? rest != "S" || joiner == '-'
                            : joiner == '-'           ? !rest.empty() && end - start <= 3
                                                      : !rest.empty() && !isListed(rest, " s d ll ");
        if (!goesOn)
            return end;
        end = next;
    }
}

Shape shapeOf(std::string_view word) {
    const Decoded first = decodeAt(word, 0);
    const bool isElided = word.size() > 3 && word[1] == '\'' && isUpper(pointAt(word, 2));
    if ((!isUpper(first.point) && !isElided) || std::any_of(word.begin(), word.end(), isAsciiDigit) ||
        word.starts_with("I'") || word.starts_with("I’"))
        return Shape::Other;
    if (first.size == word.size())
        return Shape::Initial;
    return skipWhile(word, 0, std::not_fn(isLower)) == word.size() ? Shape::Capitals : Shape::Capitalised;
}

/// The next word from `at` on, or one with an empty span.
Word wordAfter(std::string_view text, std::size_t at) {
    const auto mayBeLetter = [](std::uint8_t byte, std::uint8_t) {
        return static_cast<std::uint8_t>(byte >= '0') & static_cast<std::uint8_t>(byte != '|');
    };
    // Most gaps are one space. The long ones, where the figures of a table were, are passed over quickly.
    const bool isLong = at + 1 < text.size() && mayBeLetter(static_cast<std::uint8_t>(text[at + 1]), 0) == 0;
    const std::size_t near = isLong ? findBytes(text, at, mayBeLetter) : at;
    const std::size_t start = skipWhile(text, near, std::not_fn(isAlphanumeric));
    if (start == text.size())
        return {};
    const Span span{start, wordEnd(text, start)};
    return {span, span.of(text), lowerCase(span.of(text)), shapeOf(span.of(text)), Span{at, start}.of(text)};
}

} // namespace

std::vector<Word> wordsOf(std::string_view text, Span span) {
    std::vector<Word> words;
    text = text.substr(0, span.end);
    for (Word word = wordAfter(text, span.start); !word.span.empty(); word = wordAfter(text, words.back().span.end))
        words.push_back(word);
    return words;
}

bool isMask(const Word& word) {
    return word.gap.ends_with('[') && isListed(word.written, " PERSON EMAIL PHONE CARD IBAN IP SSN URL ");
}

void forEachParagraph(std::string_view text, const std::function<void(std::span<const Word>)>& visit) {
    std::vector<Word> words;
    for (Word word = wordAfter(text, 0); !word.span.empty(); word = wordAfter(text, words.back().span.end)) {
        const std::size_t size = words.empty() ? 0 : word.span.start - words.front().span.start;
        if ((word.gap.size() > 1 && countLineEnds(word.gap) > 1) || size > 2 * partBytes ||
            (size > partBytes && word.gap.find_first_of(".\n") != std::string_view::npos)) {
            visit(words);
            words.clear();
        }
        words.push_back(std::move(word));
    }
    visit(words);
}

Phrases::Phrases(const std::vector<std::string>& phrases) {
    for (const std::string& phrase : phrases) {
        std::vector<std::string> words;
        for (const Word& word : wordsOf(phrase, {0, phrase.size()}))
            words.push_back(word.lower);
        if (!words.empty())
            byFirstWord_.emplace(words.front(), words);
    }
}

std::size_t Phrases::match(std::span<const Word> words) const {
    std::size_t longest = 0;
    for (auto [entry, end] = byFirstWord_.equal_range(words.front().lower); entry != end; ++entry) {
        const std::vector<std::string>& phrase = entry->second;
        if (phrase.size() <= words.size() &&
            std::equal(phrase.begin(), phrase.end(), words.begin(),
                       [](const std::string& wanted, const Word& word) { return wanted == word.lower; }))
            longest = std::max(longest, phrase.size());
    }
    return longest;
}

} // namespace chunkscope::cleaning
