#include "core/chunk/revisions.h"

#include "core/text/boundaries/words.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Version 1 knew a heading in Markdown only by its `#` marks or its underline.
bool isHandMadeHeading(std::string_view heading) {
    const std::size_t marks = std::min(heading.find_first_not_of('#'), heading.size());
    const bool marked = marks > 0 && (marks == heading.size() || heading[marks] == ' ' || heading[marks] == '\t');
    return !marked && !heading.ends_with('=') && !heading.ends_with('-');
}

/// Front matter in TOML or with a comment, display formulas, and the insides of HTML and MDX elements.
bool hasNewMarkdownBlocks(std::string_view text) {
    return text.starts_with("+++") || text.starts_with("---\n#") || text.starts_with('<') ||
           text.find("\n$$") != std::string_view::npos || text.find("\n<") != std::string_view::npos;
}

} // namespace

Revisions revisionsOf(const Document& document) {
    const bool markdown = document.format == "markdown";
    Revisions revisions{.boundaries = hasWordDividers(document.text) ||
                                      (markdown && hasNewMarkdownBlocks(document.text)) || document.format == "rst" ||
                                      document.format == "asciidoc"};
    // Version 1 knew one header row and the line of dashes under it.
    constexpr std::size_t usualHeaderLines = 2;
    std::size_t headerLines = 0;
    for (const Block& block : document.blocks) {
        headerLines = block.kind == BlockKind::Row && block.level == Block::headerRow ? headerLines + 1 : 0;
        revisions.structure |= headerLines > usualHeaderLines;
        if (markdown && block.kind == BlockKind::Heading) {
            revisions.boundaries |= isHandMadeHeading(block.span.of(document.text));
            revisions.structure |= headingText(document, block) != headingSource(document, block);
        }
    }
    revisions.structure |= revisions.boundaries;
    return revisions;
}

} // namespace chunkscope
