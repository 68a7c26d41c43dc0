#include "core/chunk/measured_text.h"

#include "core/base/utf8.h"
#include "core/measure/tokenizer.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// A prefix changes only the tokens of the first word after it, and of a longer word only the first few.
constexpr std::size_t firstWordBytes = 96;

} // namespace

const Ruler& MeasuredText::ruler(Unit unit) const {
    switch (unit) {
    case Unit::Words:
        return words;
    case Unit::Chars:
        return chars;
    case Unit::Sentences:
        return sentences;
    case Unit::Tokens:
        break;
    }
    return tokens;
}

std::size_t MeasuredText::prefixLength(Unit unit, std::string_view context, Span span) const {
    if (passagePrefix.empty() || unit == Unit::Sentences)
        return 0;
    if (unit != Unit::Tokens)
        return unit == Unit::Words ? countWords(passagePrefix) : countCodePoints(passagePrefix);
    // An estimate rounds down, so two texts together can count one more than they do apart.
    if (tokenizer->isEstimate())
        return tokenizer->count(passagePrefix) + 1;
    std::string_view word = context.empty() ? span.of(document.text) : context;
    word = word.substr(0, codePointStart(word, std::min(word.size(), firstWordBytes)));
    word = word.substr(0, word.find(' '));
    const std::size_t together = tokenizer->count(std::string(passagePrefix).append(word));
    return together - std::min(together, tokenizer->count(word));
}

} // namespace chunkscope
