#include "core/retrieval/words/terms.h"

#include "core/base/utf8.h"
#include "core/text/boundaries/words.h"
#include "core/text/letters.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace chunkscope {

namespace {

bool inTerm(char32_t point) {
    return point < 0x80 ? isAsciiDigit(point) || (point | 0x20U) - 'a' < 26 : isWordCharacter(point);
}

} // namespace

void appendFolded(std::string& text, char32_t point) {
    if (point < 0x80) {
        text += static_cast<char>(point - 'A' < 26 ? point | 0x20U : point);
        return;
    }
    // No character decomposes into more than 18.
    std::array<utf8proc_int32_t, 32> parts{};
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
    const auto count =
        utf8proc_decompose_char(static_cast<utf8proc_int32_t>(point), parts.data(), parts.size(), options, nullptr);
    std::for_each_n(parts.begin(), count, [&](auto part) { appendUtf8(text, static_cast<char32_t>(part)); });
}

void forEachTerm(std::string_view text, const std::function<void(const std::string&, std::size_t)>& visit) {
    std::string term;
    const auto give = [&](Span word) {
        term.clear();
        for (std::size_t at = word.start; at < word.end;) {
            const auto [point, size] = decodeAt(text, at);
            appendFolded(term, point);
            at += size;
        }
        visit(term, word.start);
    };
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at;
        bool unspaced = false;
        for (Decoded next{}; at < text.size() && inTerm((next = decodeAt(text, at)).point); at += next.size)
            unspaced = unspaced || isUnspaced(next.point);
        if (at == start)
            at += decodeAt(text, at).size;
        else if (!unspaced)
            give({start, at});
        else
            for (const Span word : dictionaryWords(text, {start, at}))
                give(word);
    }
}

std::vector<std::string> termsOf(std::string_view text) {
    std::vector<std::string> terms;
    forEachTerm(text, [&](const std::string& term, std::size_t) { terms.push_back(term); });
    return terms;
}

} // namespace chunkscope
