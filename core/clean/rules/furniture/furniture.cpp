#include "core/clean/lines.h"
#include "core/clean/pass.h"
#include "core/clean/rules/furniture/inline_furniture.h"
#include "core/clean/rules/furniture/running_lines.h"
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

/// Widens each removal of whole lines over the white space around it. Of the two separators, the stronger one stays.
void takeSeparators(std::string_view text, std::vector<Removal>& blocks) {
    for (std::size_t first = 0, last = 0; first < blocks.size(); first = ++last) {
        while (last + 1 < blocks.size() &&
               skipWhile(text, blocks[last].span.end, isSpace) == blocks[last + 1].span.start)
            ++last;
        const Span before{skipBackWhile(text, blocks[first].span.start, isSpace), blocks[first].span.start};
        const Span after{blocks[last].span.end, separatorEnd(text, blocks[last].span.end)};
        const bool keepAfter = before.start > 0 && countLineEnds(after.of(text)) > countLineEnds(before.of(text));
        const std::size_t indented = skipBackWhile(text, before.end, isBlank);
        blocks[first].span.start = indented > before.start ? indented : before.end;
        if (keepAfter || after.end == text.size() || before.start == 0)
            blocks[first].span.start = before.start;
        for (std::size_t block = first; block < last; ++block)
            blocks[block].span.end = blocks[block + 1].span.start;
        blocks[last].span.end = keepAfter && after.end < text.size() ? after.start : after.end;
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
    const InlineRemovals inlined = planInlineRemovals(pass.document);
    std::vector<Removal> removals;
    for (const Block& block : pass.document.blocks)
        if (block.kind == BlockKind::Furniture)
            removals.push_back({block.span, "", "A header, footer, page number or menu"});
    for (const Span line : inlined.lines)
        removals.push_back({line, "", inlineFurnitureReason});
    const auto byPlace = [](const Removal& a, const Removal& b) { return a.span < b.span; };
    std::sort(removals.begin(), removals.end(), byPlace);
    takeSeparators(pass.text, removals);
    removals.insert(removals.end(), inlined.withinLines.begin(), inlined.withinLines.end());
    std::sort(removals.begin(), removals.end(), byPlace);

    // Two removals may both claim the white space between them.
    for (const Removal& removal : removals)
        if (removal.span.end > pass.edited())
            pass.propose({std::max(removal.span.start, pass.edited()), removal.span.end}, removal.replacement,
                         removal.reason);
    if (removals.empty())
        removeRunningLines(pass);
}

} // namespace chunkscope::cleaning
