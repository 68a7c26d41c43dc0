#pragma once

#include <string>
#include <string_view>

namespace chunkscope {

/// The BCP 47 code of the text's language, or "und" where it is unsure. A long text is sampled, at constant cost.
std::string detectLanguage(std::string_view text);

/// Throws an Error unless the code is well-formed BCP 47 for a known language, or "und".
void checkLanguage(std::string_view code);

/// The English name for a code: "German" for "de", "Unknown language" for "und".
std::string languageName(std::string_view code);

/// Tesseract's name for a language: "deu" for "de". Empty for "und".
std::string ocrLanguageFor(std::string_view code);

} // namespace chunkscope
