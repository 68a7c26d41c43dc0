#include "core/read/markup/markdown/hand_made_headings.h"

#include "core/text/pattern.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <map>

namespace chunkscope::markdown {

namespace {

constexpr int deepestLevel = 6;
/// A bold line with more words or characters is emphasis.
constexpr std::size_t mostBoldWords = 14;
constexpr std::size_t longestBoldLine = 100;
/// A bold line that occurs this often is a label, such as "Example" under each entry of a reference.
constexpr std::size_t fewestLabelRepeats = 3;

Span firstLineOf(std::string_view text, const Block& block) {
    const std::size_t length = std::min(block.span.of(text).find_first_of("\r\n"), block.span.size());
    return trimmed(text, {block.span.start, block.span.start + length});
}

/// The words of a line that is bold from end to end and reads as a title; otherwise nothing.
std::string_view boldTitleIn(std::string_view line) {
    static const Pattern caption(R"(^(?:Table|Figure|Fig\.|Listing) ?\d)");
    for (const auto& [opening, closing] : {std::pair<std::string_view, std::string_view>{"***", "***"},
                                           {"**", "**"},
                                           {"__", "__"},
                                           {"<b>", "</b>"},
                                           {"<strong>", "</strong>"}}) {
        if (!line.starts_with(opening) || line.find(closing, opening.size()) != line.size() - closing.size())
            continue;
        const std::string_view words =
            trimmed(line.substr(opening.size(), line.size() - opening.size() - closing.size()));
        const bool hasLetter = skipWhile(words, 0, [](char32_t c) { return !isLetter(c); }) < words.size();
        const bool isTitle = hasLetter && countWords(words) <= mostBoldWords &&
                             countCodePoints(words) <= longestBoldLine && !isLower(pointAt(words, 0)) &&
                             !isOneOf(pointAt(words, 0), U"[!<") &&
                             !isOneOf(pointBefore(words, words.size()), U".,;!。，；！") && !caption.find(words);
        return isTitle ? words : "";
    }
    return {};
}

/// 0 for "2. Fees", and 1 for "2.1 Fees".
int numberDepth(std::string_view title) {
    const std::string_view number = title.substr(0, title.find_first_not_of("0123456789."));
    return static_cast<int>(std::ranges::count(number, '.')) - (number.ends_with('.') ? 1 : 0);
}

/// The level of "##Fees", else 0. One mark before one word is a hashtag.
int unspacedLevel(std::string_view line) {
    const std::size_t marks = line.find_first_not_of('#');
    if (marks == 0 || marks > deepestLevel || line.find('#', marks) != std::string_view::npos ||
        countWords(line) > mostBoldWords)
        return 0;
    const char32_t first = pointAt(line, marks);
    return isLetter(first) && (marks > 1 || (isUpper(first) && countWords(line) > 1)) ? static_cast<int>(marks) : 0;
}

} // namespace

void markHandMadeHeadings(Document& document) {
    const std::string_view text = document.text;
    const std::vector<Block> blocks = std::move(document.blocks);
    document.blocks.clear();
    document.blocks.reserve(blocks.size());
    std::map<std::string_view, std::size_t> repeats;
    std::size_t realHeadings = 0;
    for (const Block& block : blocks) {
        realHeadings += block.kind == BlockKind::Heading ? 1 : 0;
        if (block.kind == BlockKind::Paragraph && isOneOf(pointAt(text, block.span.start), U"*_<"))
            ++repeats[boldTitleIn(firstLineOf(text, block).of(text))];
    }

    int realLevel = 0;
    for (auto block = blocks.begin(); block != blocks.end(); ++block) {
        document.blocks.push_back(*block);
        realLevel = block->kind == BlockKind::Heading ? block->level : realLevel;
        if (block->kind != BlockKind::Paragraph || !isOneOf(pointAt(text, block->span.start), U"*_<#"))
            continue;
        const Span line = firstLineOf(text, *block);
        const Span rest = trimmed(text, {line.end, block->span.end});
        int level = unspacedLevel(line.of(text));
        realLevel = level > 0 ? level : realLevel;
        if (const std::string_view title = boldTitleIn(line.of(text)); !title.empty()) {
            const bool standsOverText = rest.empty() ? block + 1 != blocks.end() && block[1].kind != BlockKind::Heading
                                                     : !isLower(pointAt(text, rest.start)) && text[rest.start] != ':';
            // An author who uses real headings means "Note:" as a label.
            const bool isLabel = repeats[title] >= fewestLabelRepeats || (realHeadings > 1 && title.ends_with(':'));
            if (standsOverText && !isLabel)
                level = std::min(realLevel + 1 + numberDepth(title), deepestLevel);
        }
        if (level == 0)
            continue;
        document.blocks.back() = {line, BlockKind::Heading, static_cast<std::uint8_t>(level)};
        if (!rest.empty())
            document.blocks.push_back({rest});
    }
}

} // namespace chunkscope::markdown
