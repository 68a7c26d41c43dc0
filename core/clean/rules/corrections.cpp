#include "core/base/utf8.h"
#include "core/clean/pass.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

struct HandEdit {
    Span span;
    std::string text;
    std::string_view reason;
};

/// Puts the `#` marks right, and sets the passage apart if it is only a part of its line.
void addHeadingEdits(std::string_view text, Span passage, std::uint8_t level, std::vector<HandEdit>& edits) {
    const std::string_view reason = level > 0 ? "Made a heading by hand" : "Made a paragraph by hand";
    const std::string_view words = passage.of(text);
    const std::size_t marks = words.starts_with('#') ? std::min(words.find_first_not_of("# "), words.size()) : 0;
    const bool startsLine = passage.start == 0 || text[passage.start - 1] == '\n';
    edits.push_back({{passage.start, passage.start + marks},
                     (startsLine ? "" : "\n\n") + std::string(level, '#') + (level > 0 ? " " : ""),
                     reason});
    if (const Span rest = trimmed(text, {passage.end, std::min(text.find('\n', passage.end), text.size())});
        !rest.empty())
        edits.push_back({{passage.end, rest.start}, "\n\n", reason});
}

} // namespace

std::vector<Block> blocksWithCorrectedHeadings(const Document& document, std::span<const TextCorrection> corrections) {
    std::vector<Block> blocks = document.blocks;
    for (const TextCorrection& correction : corrections) {
        const Span passage = correction.source;
        const auto first =
            std::ranges::find_if(blocks, [&](const Block& block) { return block.span.end > passage.start; });
        const auto last =
            std::find_if(first, blocks.end(), [&](const Block& block) { return block.span.start >= passage.end; });
        // A table's rows must stay inside it.
        if (!correction.headingLevel ||
            std::any_of(first, last, [](const Block& block) { return block.kind == BlockKind::Table; }))
            continue;
        std::vector<Block> parts;
        const auto keep = [&](Block block, Span part) {
            if (block.span = part.empty() ? Span() : trimmed(document.text, part); !block.span.empty())
                parts.push_back(block);
        };
        if (first != last)
            keep(*first, {first->span.start, passage.start});
        const std::uint8_t level = *correction.headingLevel;
        parts.push_back({passage, level > 0 ? BlockKind::Heading : BlockKind::Paragraph, level});
        if (first != last)
            keep(last[-1], {passage.end, last[-1].span.end});
        blocks.insert(blocks.erase(first, last), parts.begin(), parts.end());
    }
    return blocks;
}

void corrections(Pass& pass) {
    std::vector<HandEdit> edits;
    for (const TextCorrection& correction : pass.corrections) {
        if (correction.headingLevel)
            addHeadingEdits(pass.text, correction.source, *correction.headingLevel, edits);
        else
            edits.push_back(
                {correction.source, correction.text, correction.text.empty() ? "Removed by hand" : "Replaced by hand"});
    }
    std::ranges::stable_sort(edits, {}, &HandEdit::span);
    for (const HandEdit& edit : edits)
        pass.propose(edit.span, edit.text, edit.reason);
}

} // namespace chunkscope::cleaning
