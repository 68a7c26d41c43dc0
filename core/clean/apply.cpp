#include "core/clean/apply.h"

#include "core/base/utf8.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

using Changes = std::vector<OffsetMap::Change>;

/// Never decreases as the offset grows, so blocks keep their order and rows stay inside their table.
std::size_t shifted(const Changes& changes, std::size_t offset) {
    const auto next = std::partition_point(changes.begin(), changes.end(),
                                           [&](const auto& change) { return change.from.start < offset; });
    if (next == changes.begin())
        return offset;
    return next[-1].to.end + (std::max(offset, next[-1].from.end) - next[-1].from.end);
}

/// Empty if one edit replaced all of the span.
Span whatIsLeftOf(const Changes& changes, Span span) {
    const auto next = std::partition_point(changes.begin(), changes.end(),
                                           [&](const auto& change) { return change.from.end < span.end; });
    if (next != changes.end() && next->from.contains(span))
        return {};
    return {shifted(changes, span.start), shifted(changes, span.end)};
}

} // namespace

Document applyEdits(const Document& document, const EditList& edits, std::vector<OffsetMap::Change>& changes) {
    std::size_t size = document.text.size();
    for (const AppliedEdit edit : edits)
        size = size + edit.replacement.size() - edit.source.size();

    Document result{.format = document.format, .codeLanguage = document.codeLanguage};
    std::string& text = result.text;
    text.reserve(size);
    changes.reserve(edits.size());
    std::size_t copied = 0;
    for (const AppliedEdit edit : edits) {
        text.append(document.text, copied, edit.source.start - copied);
        changes.push_back({edit.source, {text.size(), text.size() + edit.replacement.size()}});
        text += edit.replacement;
        copied = edit.source.end;
    }
    text.append(document.text, copied);

    result.blocks.reserve(document.blocks.size());
    for (Block block : document.blocks) {
        block.span = trimmed(text, {shifted(changes, block.span.start), shifted(changes, block.span.end)});
        if (!block.span.empty())
            result.blocks.push_back(block);
    }
    for (const std::size_t start : document.pageStarts)
        result.pageStarts.push_back(shifted(changes, start));
    for (const Span span : document.inlineFurniture)
        if (const Span now = whatIsLeftOf(changes, span); !now.empty())
            result.inlineFurniture.push_back(now);
    return result;
}

} // namespace chunkscope::cleaning
