#pragma once

#include <string>
#include <string_view>

// Characters whose meaning lies in their font or their position.
namespace chunkscope::office {

bool isSymbolFont(std::string_view font);

/// What a font such as Symbol or Wingdings shows for a code, which Office may have moved to U+F000. 0 if we do not
/// know. Other codes and fonts give the code itself.
char32_t symbolCharacter(std::string_view font, char32_t code);

/// Raised text. A whole number gets superscript digits, so that 10³ does not become 103. Anything else is kept.
std::string raised(std::string text);

} // namespace chunkscope::office
