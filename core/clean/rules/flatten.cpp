#include "core/clean/pass.h"
#include "core/text/scanning.h"

namespace chunkscope::cleaning {

void flatten(Pass& pass) {
    const std::string_view text = pass.text;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = skipWhile(text, at, [](char32_t c) { return !isSpace(c); });
        at = skipWhile(text, start, isSpace);
        if (start == 0 || at == text.size())
            pass.propose({start, at}, "", "White space at an end of the text");
        else
            pass.propose({start, at}, " ", "White space, made one space");
    }
}

} // namespace chunkscope::cleaning
