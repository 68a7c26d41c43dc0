#include "core/text/garble/word_looks.h"

#include "core/text/common_characters.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <bitset>
#include <functional>
#include <iterator>
#include <string>

#include <unicode/uscript.h>

namespace chunkscope::garble {

namespace {

/// German and Finnish have longer words, but only now and then.
constexpr std::size_t longestWord = 24;
/// As in "strengths".
constexpr std::size_t mostConsonants = 4;

/// Signs that stand inside no word, and those that do so only in source code.
constexpr std::u32string_view straySigns = U"«»©®£¢¥§¶¬¦■□•™€¤*^&;!?%~";
constexpr std::string_view codeSigns = "=_\\`/$@{}<>()[]";

bool standsForNothing(char32_t c) {
    constexpr char32_t escape = 0x1B; // opens a terminal's colours
    // The end of the private-use area has the pieces of large brackets.
    return c == 0xFFFD || (c < ' ' && c != escape) || (c >= 0x7F && c < 0xA0) || (c >= 0xE000 && c < 0xF8E5) ||
           c >= 0xF0000;
}

/// Han, kana and Hangul count as one. Latin and Greek, which names and units mix with every script, count as none.
UScriptCode scriptOf(char32_t c) {
    if (c < 0x400 || isSquareGlyph(c) || isIdeographOrHangul(c))
        return c < 0x400 ? USCRIPT_COMMON : USCRIPT_HAN;
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode script = uscript_getScript(static_cast<UChar32>(c), &status);
    return script == USCRIPT_INHERITED || script == USCRIPT_LATIN || script == USCRIPT_GREEK ? USCRIPT_COMMON
           : script == USCRIPT_HANGUL                                                        ? USCRIPT_HAN
                                                                                             : script;
}

/// How many characters of a word beyond ASCII no language would have put there.
std::size_t foreignCharacters(std::string_view word, std::size_t size) {
    std::size_t rare = 0;
    std::size_t accented = 0;
    std::size_t asciiLetters = 0;
    std::size_t scriptChanges = 0;
    UScriptCode script = USCRIPT_COMMON;
    char32_t before = 0;
    for (std::size_t at = 0; at < word.size(); at += decodeAt(word, at).size) {
        const char32_t c = decodeAt(word, at).point;
        const bool isMark = categoryOf(c) == Category::Mark && c >= 0x900 && c < 0xE00;
        // An Indic vowel sign needs a consonant before it. Glyphs that were read in their printed order lack it.
        if (isMark && at == 0)
            return size;
        if (isLetterOrMark(c)) {
            rare += isIdeographOrHangul(c) && !isCommonInEastAsia(c) ? 1 : 0;
            accented += c >= 0xC0 && c <= 0xFF ? 1 : 0;
            asciiLetters += c < 0x80 ? 1 : 0;
            const UScriptCode next = scriptOf(c);
            scriptChanges +=
                next != script && next != USCRIPT_COMMON && script != USCRIPT_COMMON && isLetterOrMark(before) ? 1 : 0;
            script = next;
        }
        before = c;
    }
    return scriptChanges > size / 8 || (accented >= 4 && asciiLetters <= accented / 5) ? size : rare;
}

/// Whether a run of letters is too long for a word, and is neither an identifier in camel case nor a gene's bases.
bool runsTogether(std::string_view letters) {
    std::size_t upper = 0;
    std::size_t lower = 0;
    std::bitset<32> kinds;
    for (std::size_t at = 0; at < letters.size(); at += decodeAt(letters, at).size) {
        const char32_t c = decodeAt(letters, at).point;
        upper += isUpper(c) ? 1 : 0;
        lower += isLower(c) ? 1 : 0;
        kinds[c % kinds.size()] = true;
    }
    const std::size_t cased = upper + lower;
    return cased > longestWord && kinds.count() > 6 && (10 * upper < cased || 10 * lower < cased);
}

std::size_t lettersRunTogether(std::string_view word) {
    const auto countOf = [&](const auto& test) { return static_cast<std::size_t>(std::ranges::count_if(word, test)); };
    // A font that gives capitals for small letters also gives signs and digits for the rest, and these end no word.
    if (10 * countOf([](char c) { return c >= 'A' && c <= 'Z'; }) >= 7 * word.size() &&
        20 * countOf([](char c) { return isOneOf(c, U"/_-.,+"); }) < word.size() && runsTogether(word))
        return word.size();
    std::size_t count = 0;
    for (std::size_t at = 0; (at = skipWhile(word, at, std::not_fn(isLetter))) < word.size();) {
        const std::string_view letters = Span{at, skipWhile(word, at, isLetter)}.of(word);
        count += letters.size() > longestWord && runsTogether(letters) ? countCodePoints(letters) : 0;
        at += letters.size();
    }
    return count;
}

/// The first sign, or digit that resembles a letter, which stands among the word's letters; 0 if there is none.
char32_t straySignIn(std::string_view word) {
    if (word.find_first_of(codeSigns, 1) < skipBackWhile(word, word.size(), std::not_fn(isLetter)) ||
        word.find("**") != std::string_view::npos || (word.find('&') < word.find(';') && word.ends_with(';')))
        return 0;
    for (std::size_t at = skipWhile(word, 0, std::not_fn(isLetter)); at < word.size(); at += decodeAt(word, at).size) {
        const Decoded sign = decodeAt(word, at);
        if (isAsciiDigit(sign.point)) {
            const auto isLowerAt = [&](std::size_t index) {
                return index < word.size() && word[index] >= 'a' && word[index] <= 'z';
            };
            if (isOneOf(sign.point, U"015") && isLowerAt(at - 1) && isLowerAt(at + 1) &&
                (isLowerAt(at - 2) || isLowerAt(at + 2)))
                return sign.point;
        } else if (!isLetter(sign.point) && isOneOf(sign.point, straySigns)) {
            const auto isStray = [](char32_t c) { return isOneOf(c, straySigns); };
            const char32_t before = pointBefore(word, at);
            const char32_t after = pointAt(word, skipWhile(word.substr(0, codePointStart(word, at + 6)), at, isStray));
            if ((isLower(before) && (isLower(after) || isUpper(after))) || (isUpper(before) && isLower(after)))
                return sign.point;
        }
    }
    return 0;
}

/// Several signs, and no run of letters or digits that could be a name or a number. Rules and arrows have few kinds.
bool isJumble(std::string_view word) {
    std::bitset<128> kinds;
    std::size_t signs = 0;
    std::size_t lowerRun = 0;
    for (const char c : word) {
        lowerRun = c >= 'a' && c <= 'z' ? lowerRun + 1 : 0;
        if (c < 0 || (lowerRun > 2 && word.size() < longestWord))
            return false;
        if (!isAsciiAlphanumeric(c)) {
            kinds[static_cast<std::size_t>(c)] = true;
            ++signs;
        }
    }
    const bool isFigure = word.find_first_not_of("0123456789.,:%$()[]+-*/|") == std::string_view::npos &&
                          2 * signs <= word.size() && kinds.count() <= 3;
    return kinds.count() >= 2 && 4 * signs >= word.size() && !isFigure && !word.starts_with('`');
}

bool isUnpronounceable(std::string_view letters) {
    std::size_t run = 0;
    for (const char c : letters) {
        run = c < 0 || isVowel(c) ? 0 : run + 1;
        if (run > mostConsonants)
            return true;
    }
    // Two small consonants are often a unit or a Slavic word.
    return run == letters.size() && (run >= 3 || (run == 2 && isUpper(letters[1])));
}

} // namespace

bool isVowel(char32_t c) {
    if (c < 0x80)
        return isAsciiLetter(c) && (0x1104111U >> ((c | 0x20U) - 'a') & 1U) != 0; // the bits of a, e, i, o, u and y
    return c < 0x250 || (c >= 0x1E00 && c < 0x1F00) || isOneOf(c, U"αεηιουωάέήίόύώΑΕΗΙΟΥΩаеёиоуыэюяіїєАЕЁИОУЫЭЮЯІЇЄ");
}

WordLook lookOf(std::string_view word) {
    // Most words are short, and ASCII letters with at most a comma or a full stop after them.
    const std::size_t asciiEnd =
        static_cast<std::size_t>(std::find_if_not(word.begin(), word.end(), isAsciiLetter) - word.begin());
    const auto plainLook = [](std::string_view letters, std::size_t size) {
        return isUnpronounceable(letters) ? WordLook{Look::Unpronounceable, size, size, true}
                                          : WordLook{Look::Sound, size, 0, true};
    };
    if (asciiEnd > 0 && asciiEnd <= longestWord &&
        (asciiEnd == word.size() || (asciiEnd + 1 == word.size() && word.back() >= ' ')))
        return plainLook(word.substr(0, asciiEnd), asciiEnd);

    std::size_t size = 0;
    std::size_t alphanumerics = 0;
    std::size_t unknown = 0;
    for (std::size_t at = 0; at < word.size(); at += decodeAt(word, at).size, ++size) {
        alphanumerics += isAlphanumeric(decodeAt(word, at).point) ? 1 : 0;
        unknown += standsForNothing(decodeAt(word, at).point) ? 1 : 0;
    }
    // One private-use character by itself is a bullet or an icon.
    if (unknown > 0 && (size > 1 || word == "\uFFFD"))
        return {Look::Unknown, size, std::min(size, unknown * 8)};
    if (word.find("(cid:") != std::string_view::npos)
        return {Look::Unknown, size, size};
    if (const std::size_t count = word.size() > longestWord ? lettersRunTogether(word) : 0;
        count > 0 && word.find("://") == std::string_view::npos)
        return {Look::RunTogether, size, count};
    if (const std::size_t count = size < word.size() ? foreignCharacters(word, size) : 0; count > 0)
        return {Look::Foreign, size, count};

    const std::size_t start = skipWhile(word, 0, std::not_fn(isAlphanumeric));
    const std::string_view letters = Span{start, skipWhile(word, start, isLetterOrMark)}.of(word);
    if (!letters.empty() && countCodePoints(letters) == alphanumerics && size - alphanumerics <= 2 &&
        word.find_first_of("`\\<_") == std::string_view::npos)
        return plainLook(letters, alphanumerics);
    // A font that gives capitals for small letters gives digits and signs for capitals: "3DQWKHUV".
    std::string capitals;
    std::ranges::copy_if(word, std::back_inserter(capitals), [](char c) { return c >= 'A' && c <= 'Z'; });
    if (3 * capitals.size() >= 2 * size && size <= longestWord && word.find_first_of("_`") == std::string_view::npos)
        return plainLook(capitals, size);
    if (const char32_t sign = alphanumerics >= 3 && size <= longestWord ? straySignIn(word) : 0; sign != 0)
        return {Look::StraySign, size, size, false, sign};
    return isJumble(word) ? WordLook{Look::Symbols, size, size} : WordLook{Look::Sound, alphanumerics};
}

} // namespace chunkscope::garble
