#include "core/clean/pass.h"

namespace chunkscope::cleaning {

void newlines(Pass& pass) {
    const std::string_view text = pass.text;
    for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
        if (text.substr(at).starts_with("\r\n"))
            pass.propose({at, at + 1}, "", "A Windows line end");
        else
            pass.propose({at, at + 1}, "\n", "A carriage return that ends a line");
    }
}

} // namespace chunkscope::cleaning
