#pragma once

#include "core/read/formats.h"
#include "tests/support/checks.h"

#include <algorithm>

// Ways to look at what a reader gives.
namespace chunkscope::test {

inline Document readAs(const std::string& name, const std::string& bytes, const ReadOptions& options = {}) {
    return readDocument({name, bytes, {}}, options);
}

/// Each block of a kind, after its level.
inline QStringList blocksOf(const Document& document, BlockKind kind) {
    QStringList found;
    for (const Block& block : document.blocks)
        if (block.kind == kind)
            found << QString::number(block.level) + ' ' + q(block.span.of(document.text));
    return found;
}

/// The text without its furniture, with white space collapsed.
inline QString standingText(const Document& document) {
    std::vector<Span> furniture = document.inlineFurniture;
    for (const Block& block : document.blocks)
        if (block.kind == BlockKind::Furniture)
            furniture.push_back(block.span);
    std::ranges::sort(furniture, std::ranges::greater());
    std::string text = document.text;
    for (const Span span : furniture)
        text.erase(span.start, span.size());
    return q(text).simplified();
}

/// ASCII text as Notepad saves "Unicode".
inline std::string utf16(const std::string& ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char c : ascii)
        bytes.append({c, '\0'});
    return bytes;
}

} // namespace chunkscope::test
