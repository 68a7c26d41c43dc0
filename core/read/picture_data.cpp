#include "core/read/picture_data.h"

#include "core/text/pattern.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Encoders wrap base64 at 64 or 76 characters. After a shorter line the data has ended.
constexpr std::size_t shortestFullLine = 60;

bool isBase64(char32_t c) {
    return isAsciiAlphanumeric(c) || c == '+' || c == '/' || c == '=';
}

/// Where data goes on over more lines, the end of the last one.
std::size_t wrappedDataEnd(std::string_view text, Span firstLine) {
    Span line = firstLine;
    while (!line.of(text).ends_with('=') && (line == firstLine || line.size() >= shortestFullLine)) {
        const std::size_t next = skipWhile(text, line.end, isSpace);
        const std::size_t end = skipWhile(text, next, isBase64);
        const char32_t after = pointAt(text, end);
        const bool endsData = isOneOf(after, U"\"')>") || (end > next && text[end - 1] == '=');
        const bool endsLine = after == 0 || after == '\r' || after == '\n';
        // A lone word on the line after the first may be text, but wrapped data ends in a short line of its own.
        const bool goesOn =
            endsData || (endsLine && (end - next >= shortestFullLine || (line != firstLine && (end - next) % 4 == 0)));
        if (std::ranges::count(Span{line.end, next}.of(text), '\n') != 1 || end == next || !goesOn)
            break;
        line = {next, end};
    }
    return line.end;
}

/// The next run of 40 bytes or more without a space or a line end; empty if there is none. Only such a run can hold
/// data. The search jumps 40 bytes ahead and looks back to the last space, so it skips most of a text's bytes.
Span nextLongRun(std::string_view text, std::size_t from) {
    constexpr std::size_t shortestData = 40;
    const auto separates = [](char c) { return c == ' ' || c == '\n'; };
    while (from + shortestData <= text.size()) {
        std::size_t start = from + shortestData;
        while (start > from && !separates(text[start - 1]))
            --start;
        if (start == from)
            return {from,
                    static_cast<std::size_t>(std::find_if(text.begin() + from, text.end(), separates) - text.begin())};
        from = start;
    }
    return {};
}

} // namespace

std::vector<Span> findPictureData(std::string_view text) {
    static const Pattern data(
        R"(data:[\w.+/;=-]{0,100};base64,[A-Za-z0-9+/=%]{40,}+|data:image/[\w.+;=-]{1,60},[^\s"')>]{40,}+|)"
        R"((?<![A-Za-z0-9+/])(?:iVBORw0KGgo|/9j/|R0lGOD|UklGR)[A-Za-z0-9+/=]{48,}+)");
    std::vector<Span> found;
    for (Span run; !(run = nextLongRun(text, run.end)).empty();) {
        while (const auto match = data.find(text.substr(0, run.end), run.start)) {
            found.push_back({match->start, wrappedDataEnd(text, *match)});
            run = {found.back().end, std::max(run.end, found.back().end)};
        }
    }
    return found;
}

void markPictureData(Document& document) {
    std::vector<Span> found = document.inlineFurniture;
    auto block = document.blocks.begin();
    for (const Span match : findPictureData(document.text)) {
        while (block != document.blocks.end() && block->span.end <= match.start)
            ++block;
        const bool inBlock = block != document.blocks.end() && block->span.contains(match.start);
        if (inBlock && block->kind != BlockKind::Code && block->span == match)
            block->kind = BlockKind::Furniture;
        else if (!inBlock)
            found.push_back(match);
        else if (block->kind != BlockKind::Code && block->kind != BlockKind::Furniture)
            found.push_back({match.start, std::min(match.end, block->span.end)});
    }
    std::ranges::sort(found);
    document.inlineFurniture.clear();
    for (const Span span : found)
        if (document.inlineFurniture.empty() || document.inlineFurniture.back().end <= span.start)
            document.inlineFurniture.push_back(span);
}

} // namespace chunkscope
