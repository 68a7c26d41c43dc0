#include "core/text/language.h"

#include "core/base/error.h"
#include "core/base/utf8.h"

#include <array>
#include <cstdio> // CLD2's header uses FILE without declaring it.

#include <cld2/public/compact_lang_det.h>
#include <cld2/public/encodings.h>
#include <unicode/uloc.h>

namespace chunkscope {

namespace {

// A long text is judged by this many pieces from all over it, so that a foreign preface does not decide.
constexpr std::size_t samplePieces = 16;
constexpr std::size_t pieceBytes = 512;
/// Separates a text in one language from a mixture that no one code describes.
constexpr int leastPercent = 50;

std::string sampleOf(std::string_view text) {
    if (text.size() <= samplePieces * pieceBytes)
        return std::string(text);
    std::string sample;
    for (std::size_t piece = 0; piece < samplePieces; ++piece) {
        const std::size_t start = text.size() / samplePieces * piece;
        sample.append(Span{codePointStart(text, start), codePointStart(text, start + pieceBytes)}.of(text)) += ' ';
    }
    return sample;
}

/// CLD2 keeps some codes that the standard has withdrawn, and has "xx-" codes for scripts of no known language.
std::string standardCode(std::string_view code) {
    if (code == "iw")
        return "he";
    if (code == "jw")
        return "jv";
    if (code == "un" || code.starts_with("xx") || code.starts_with("zz"))
        return "und";
    return std::string(code);
}

} // namespace

std::string detectLanguage(std::string_view text) {
    std::string sample = sampleOf(text);
    const int size = static_cast<int>(sample.size());
    sample.append(4, ' '); // CLD2 looks one character past the end.

    const CLD2::CLDHints hints{nullptr, nullptr, CLD2::UNKNOWN_ENCODING, CLD2::UNKNOWN_LANGUAGE};
    std::array<CLD2::Language, 3> languages{};
    std::array<int, 3> percents{};
    std::array<double, 3> scores{};
    int letterBytes = 0;
    bool reliable = false;
    CLD2::ExtDetectLanguageSummary(sample.data(), size, true, &hints, 0, languages.data(), percents.data(),
                                   scores.data(), nullptr, &letterBytes, &reliable);
    return reliable && percents[0] >= leastPercent ? standardCode(CLD2::LanguageCode(languages[0])) : "und";
}

void checkLanguage(std::string_view code) {
    const std::string tag(code);
    std::array<char, ULOC_FULLNAME_CAPACITY> locale{};
    int parsed = 0;
    UErrorCode status = U_ZERO_ERROR;
    uloc_forLanguageTag(tag.c_str(), locale.data(), locale.size() - 1, &parsed, &status);
    const std::string language = asciiLower(code.substr(0, code.find('-')));
    // ICU names a language that it does not know by its code.
    if (U_FAILURE(status) != 0 || static_cast<std::size_t>(parsed) != tag.size() || languageName(language) == language)
        throw Error(ErrorCode::Option, "There is no language with the code \"" + validUtf8(code) + "\".",
                    "For --language, give a BCP 47 code such as en, de or pt-BR.");
}

std::string ocrLanguageFor(std::string_view code) {
    if (code.starts_with("zh"))
        return code.ends_with("Hant") ? "chi_tra" : "chi_sim";
    // Tesseract names the others by ISO 639-2, and has one pack for both kinds of Norwegian.
    const std::string letters = code == "und" ? "" : uloc_getISO3Language(std::string(code).c_str());
    return letters == "nob" || letters == "nno" ? "nor" : letters;
}

std::string languageName(std::string_view code) {
    if (code.empty() || code == "und")
        return "Unknown language";
    std::array<UChar, 128> units{};
    UErrorCode status = U_ZERO_ERROR;
    const int size = uloc_getDisplayName(std::string(code).c_str(), "en", units.data(), units.size(), &status);
    if (U_FAILURE(status) != 0 || size == 0)
        return std::string(code);
    std::string name;
    for (const UChar unit : std::u16string_view(units.data(), static_cast<std::size_t>(size)))
        appendUtf8(name, unit);
    return name;
}

} // namespace chunkscope
