#include "core/read/markup/plain_text.h"

#include "core/base/utf8.h"
#include "core/read/decode.h"
#include "core/read/document_builder.h"
#include "core/read/picture_data.h"
#include "core/text/letters.h"
#include "core/text/lines.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// A longer line is a paragraph, whatever its punctuation.
constexpr std::size_t longestHeading = 80;
constexpr std::size_t longestUnspacedHeading = 30;
constexpr std::size_t mostHeadingWords = 12;
/// Title, part, chapter. More short lines in a row are a list or a poem.
constexpr std::size_t longestHeadingRun = 3;

std::vector<Block> paragraphsOf(std::string_view text) {
    std::vector<Block> blocks;
    bool open = false;
    forEachLine(text, {0, text.size()}, [&](Span line) {
        const Span content = trimmed(text, line);
        if (!content.empty() && open)
            blocks.back().span.end = content.end;
        else if (!content.empty())
            blocks.push_back({content});
        open = !content.empty();
    });
    return blocks;
}

bool looksLikeHeading(std::string_view block) {
    if (block.size() > 8 * longestHeading)
        return false;
    std::string_view line = block.substr(0, block.find('\n'));
    line = trimmed(line.substr(0, line.find('\r')));
    const std::string_view below = trimmed(block.substr(line.size()));
    const bool underlined = below.size() >= 3 && below.find_first_not_of("=-") == std::string_view::npos;
    const char32_t first = decodeAt(line, 0).point;
    const char32_t last = decodeBefore(line, line.size()).point;
    bool hasLetter = false;
    for (std::size_t at = 0; at < line.size() && !hasLetter; at += decodeAt(line, at).size)
        hasLetter = isLetter(decodeAt(line, at).point);
    if (!hasLetter || countCodePoints(line) > (isUnspaced(last) ? longestUnspacedHeading : longestHeading))
        return false;
    return underlined ||
           (below.empty() && countWords(line) <= mostHeadingWords && !isLower(first) &&
            (isWordCharacter(first) || isOneOf(first, U"#=§¿")) &&
            (isWordCharacter(last) || isOneOf(last, U")）=#?+")) && (last != '?' || countWords(line) > 2));
}

/// How deep the heading's own marks put it: 1 for "## Fees" and for "2.1 Fees".
int markedDepth(std::string_view heading) {
    if (heading.starts_with('#') || heading.starts_with('=')) {
        const std::string_view marks = heading.substr(0, heading.find_first_not_of("#= "));
        return static_cast<int>(std::count(marks.begin(), marks.end(), marks[0])) - 1;
    }
    const std::string_view number = heading.substr(0, heading.find_first_not_of("0123456789."));
    return static_cast<int>(std::count(number.begin(), number.end(), '.')) - (number.ends_with('.') ? 1 : 0);
}

/// The last heading of a run is the lowest, so that the chapters after "PART ONE, CHAPTER I" stay inside the part.
void markHeadings(std::string_view text, std::vector<Block>& blocks) {
    constexpr int deepest = 6;
    int topLevel = deepest;
    std::size_t runStart = 0;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        if (looksLikeHeading(blocks[i].span.of(text)))
            continue;
        for (std::size_t h = i - runStart > longestHeadingRun ? i - 1 : runStart; h < i; ++h) {
            const std::string_view heading = blocks[h].span.of(text);
            const bool marked = heading.starts_with('#') || heading.starts_with('=') ||
                                (h + 1 < i && markedDepth(blocks[h + 1].span.of(text)) > 0);
            const int inRun = marked ? 0 : static_cast<int>(i - 1 - h);
            const int level = std::min(static_cast<int>(longestHeadingRun) - inRun + markedDepth(heading), deepest);
            blocks[h] = {blocks[h].span, BlockKind::Heading, static_cast<std::uint8_t>(level)};
            topLevel = std::min(topLevel, level);
        }
        runStart = i + 1;
    }
    for (Block& block : blocks)
        if (block.kind == BlockKind::Heading)
            block.level = static_cast<std::uint8_t>(block.level - topLevel + 1);
}

std::vector<std::size_t> pageStartsOf(std::string_view text) {
    std::vector<std::size_t> starts{0};
    // A form feed that ends the file closes its last page, and opens none.
    const std::size_t end = trimmed(text, {0, text.size()}).end;
    for (std::size_t at = text.find('\f'); at < end; at = text.find('\f', at + 1))
        starts.push_back(at + 1);
    return starts.size() > 1 ? starts : std::vector<std::size_t>();
}

} // namespace

Document plainTextDocument(std::string text) {
    Document document;
    document.text = std::move(text);
    document.blocks = paragraphsOf(document.text);
    markHeadings(document.text, document.blocks);
    markPictureData(document);
    document.pageStarts = pageStartsOf(document.text);
    document.title = openingHeading(document);
    return document;
}

Document readPlainText(const Source& source, const ReadOptions& options, const Work&) {
    return plainTextDocument(decodeText(source.bytes, options.encoding));
}

} // namespace chunkscope
