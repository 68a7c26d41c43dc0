#include "core/clean/lines.h"
#include "core/clean/pass.h"
#include "core/clean/rules/running_lines.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

/// The white space after `end`, short of the next line's indentation.
std::size_t separatorEnd(std::string_view text, std::size_t end) {
    const std::size_t next = skipWhile(text, end, isSpace);
    const std::size_t lineStart = skipBackWhile(text, next, isBlank);
    return lineStart > end && next < text.size() ? lineStart : next;
}

/// Of the separators on the two sides of what goes, the stronger one stays.
void removeBlocks(Pass& pass, const std::vector<Span>& blocks) {
    constexpr std::string_view reason = "A header, footer, page number or menu";
    const std::string_view text = pass.text;
    for (std::size_t first = 0, last = 0; first < blocks.size(); first = ++last) {
        while (last + 1 < blocks.size() && skipWhile(text, blocks[last].end, isSpace) == blocks[last + 1].start)
            ++last;
        const Span before{skipBackWhile(text, blocks[first].start, isSpace), blocks[first].start};
        const Span after{blocks[last].end, separatorEnd(text, blocks[last].end)};
        const bool keepAfter = before.start > 0 && countLineEnds(after.of(text)) > countLineEnds(before.of(text));
        const std::size_t indented = skipBackWhile(text, before.end, isBlank);
        std::size_t start = indented > before.start ? indented : before.end;
        if (keepAfter || after.end == text.size() || before.start == 0)
            start = before.start;
        for (std::size_t block = first; block < last; ++block) {
            pass.propose({start, blocks[block + 1].start}, "", reason);
            start = blocks[block + 1].start;
        }
        pass.propose({start, keepAfter && after.end < text.size() ? after.start : after.end}, "", reason);
    }
}

/// Each form feed goes together with the running lines around it. The pages stay known by their offsets.
void removeRunningLines(Pass& pass) {
    const std::string_view text = pass.text;
    std::vector<Span> pieces = findRunningLines(text, pass.work);
    if (pieces.empty())
        return;
    for (std::size_t at = text.find('\f'); at != std::string_view::npos; at = text.find('\f', at + 1))
        pieces.push_back({at, at + 1});
    std::sort(pieces.begin(), pieces.end());

    for (std::size_t first = 0, last = 0; first < pieces.size(); first = ++last) {
        while (last + 1 < pieces.size() && trimmed(text, {pieces[last].end, pieces[last + 1].start}).empty())
            ++last;
        const Span all{skipBackWhile(text, pieces[first].start, isSpace), separatorEnd(text, pieces[last].end)};
        const char32_t before = pointBefore(text, all.start);
        const bool runsOn = (isLetterOrMark(before) || before == ',' || before == '-') &&
                            isLower(pointAt(text, skipWhile(text, all.end, isBlank)));
        const std::string_view separator = runsOn ? "\n" : "\n\n";
        pass.propose(all, all.start == 0 || all.end == text.size() ? "" : separator,
                     "A page break, with its running header, footer or page number");
    }
}

} // namespace

void furniture(Pass& pass) {
    std::vector<Span> blocks;
    for (const Block& block : pass.document.blocks)
        if (block.kind == BlockKind::Furniture)
            blocks.push_back(block.span);
    if (blocks.empty())
        removeRunningLines(pass);
    else
        removeBlocks(pass, blocks);
}

} // namespace chunkscope::cleaning
