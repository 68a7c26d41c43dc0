#include "core/clean/lines.h"
#include "core/clean/pass.h"
#include "core/text/pattern.h"
#include "core/text/scanning.h"

namespace chunkscope::cleaning {

namespace {

/// An address ends before a bracket that it did not open, and leaves the sentence its punctuation.
std::size_t addressEnd(std::string_view text, std::size_t host) {
    int depth = 0;
    bool inPath = false;
    char32_t previous = 0;
    const std::size_t end = skipWhile(text, host, [&](char32_t c) {
        depth += isOneOf(c, U"([") ? 1 : isOneOf(c, U")]") ? -1 : 0;
        inPath = inPath || c == '/';
        // Chinese and Thai go on without a space. Their letters belong to a path only as a whole part of it.
        const bool textGoesOn = isUnspaced(c) && (!inPath || isAsciiAlphanumeric(previous));
        previous = c;
        if (c >= 0x80)
            return isAlphanumeric(c) && !textGoesOn;
        return c > ' ' && depth >= 0 && !isOneOf(c, U"<>\"`|{}\\");
    });
    return host + skipBackWhile(text.substr(host), end - host, [](char32_t c) { return isOneOf(c, U".,;:!?'*(["); });
}

} // namespace

void urls(Pass& pass) {
    static const Pattern opening(R"((?i)(?<![a-z0-9])(?:https?|ftps?)://|(?<![a-z0-9@./-])www\.(?=[\w-]{1,63}\.\w))");
    InlineCode inlineCode(pass.text);
    for (Matches matches(opening, pass.text, pass.work); matches.next();) {
        const Span address{matches.span().start, addressEnd(pass.text, matches.span().end)};
        if (address.end > matches.span().end && !inlineCode.holds(address.start))
            pass.propose(address, "[URL]", "A web address");
        matches.resumeAt(address.end);
    }
}

} // namespace chunkscope::cleaning
