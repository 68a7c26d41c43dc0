#pragma once

#include <string_view>

namespace chunkscope::cleaning {

/// Separates what people write from phonetic, historic and unassigned characters, which chance mostly gives.
bool isEveryday(char32_t c);

/// How unlikely it is that someone wrote the text, in points: nothing for ASCII, a little for each other character, and
/// more for rare ones and for neighbours that do not go together, such as a sign or a capital inside a word. It knows
/// no language, and serves only to compare two readings of the same bytes.
int oddnessOf(std::u32string_view text);

} // namespace chunkscope::cleaning
