#pragma once

#include <string_view>

// Fonts that show signs in the place of letters: Symbol, Wingdings 1 to 3, Webdings, Zapf Dingbats and Marlett. A font
// may be named as Office or CSS does ("Wingdings 2"), or as a PDF does ("ABCDEF+Wingdings2", "SymbolMT").
namespace chunkscope {

bool isSymbolFont(std::string_view font);

/// What such a font shows for a code up to 0xFF, which the file may have moved to U+F000. 0 if we do not know. Other
/// codes and fonts give the code itself. Every empty box gives ☐, and a ticked one ☒ or ☑.
char32_t symbolCharacter(std::string_view font, char32_t code);

} // namespace chunkscope
