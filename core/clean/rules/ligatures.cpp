#include "core/clean/pass.h"
#include "core/text/scanning.h"

#include <new>

#include <unicode/normalizer2.h>

namespace chunkscope::cleaning {

namespace {

/// Latin and Armenian ligatures, and the shaped forms of Arabic letters. Not "æ", "œ" or "ß", which are letters, nor
/// the Arabic signs that stand for whole phrases.
constexpr bool isTypographic(char32_t c) {
    return (c >= 0xFB00 && c <= 0xFB17) || (c >= 0xFB50 && c <= 0xFDC7) || (c >= 0xFE70 && c <= 0xFEFC);
}

std::string lettersOf(char32_t ligature) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* normalizer = icu::Normalizer2::getNFKCInstance(status);
    if (normalizer == nullptr)
        throw std::bad_alloc();
    std::string letters;
    normalizer->normalize(icu::UnicodeString(static_cast<UChar32>(ligature)), status).toUTF8String(letters);
    // A vowel mark's form for standing alone comes with a space to stand on.
    return letters.starts_with(' ') ? letters.substr(1) : letters;
}

} // namespace

void ligatures(Pass& pass) {
    const std::string_view text = pass.text;
    for (std::size_t at = text.find('\xEF'); at != std::string_view::npos; at = text.find('\xEF', at + 1))
        if (const auto [c, size] = decodeAt(text, at); isTypographic(c))
            pass.propose({at, at + size}, lettersOf(c), "A ligature or shaped form, as plain letters");
}

} // namespace chunkscope::cleaning
