#include "core/read/pdf/compose.h"

#include "core/base/utf8.h"
#include "core/read/pdf/flow/block_writer.h"
#include "core/read/pdf/flow/continuations.h"
#include "core/read/pdf/flow/sheet_blocks.h"
#include "core/read/pdf/furniture/furniture.h"
#include "core/read/pdf/headings/headings.h"
#include "core/read/pdf/page/text_shape.h"

#include <array>

namespace chunkscope::pdf {

namespace {

/// Programs fill in the name of a file, or a placeholder, where the author gave no title.
bool isRealTitle(const std::string& title) {
    constexpr std::array<std::string_view, 14> endings{".doc", ".docx", ".pdf",  ".dvi", ".tex", ".xls", ".xlsx",
                                                       ".ppt", ".pptx", ".indd", ".qxd", ".rtf", ".odt", ".txt"};
    const std::string lower = asciiLower(title);
    return countLetters(title) > 0 && !lower.starts_with("untitled") && !lower.starts_with("microsoft word - ") &&
           lower != "powerpoint presentation" &&
           std::none_of(endings.begin(), endings.end(),
                        [&](std::string_view ending) { return lower.ends_with(ending); });
}

} // namespace

Document compose(std::vector<Sheet> sheets, const FileFacts& facts, const Work& work) {
    const BodyType body(sheets);
    std::vector<std::uint32_t> recognizedPages;
    for (const Sheet& sheet : sheets)
        if (sheet.recognized)
            recognizedPages.push_back(sheet.page);
    const bool recognized = 2 * recognizedPages.size() > sheets.size();
    for (Sheet& sheet : sheets) {
        separateFurigana(sheet);
        separateMarginalia(sheet, body);
    }
    separateRunningLines(sheets, body);
    std::map<std::size_t, std::set<std::string>> bookmarks;
    for (const OutlineEntry& entry : facts.outline)
        if (std::string title = folded(entry.title); !title.empty())
            bookmarks[entry.page].insert(std::move(title));

    std::vector<DraftBlock> blocks;
    for (Sheet& sheet : sheets) {
        work.throwIfStopped();
        const std::set<std::string>& titles = bookmarks[sheet.page];
        for (DraftBlock& block : blocksOf(std::move(sheet), body, titles))
            blocks.push_back(std::move(block));
    }
    const std::string printedTitle = markHeadings(blocks, facts.outline, body, recognized);
    blocks = joinContinuations(std::move(blocks), recognized);
    nestLists(blocks);
    work.throwIfStopped();
    Document document =
        documentOf(std::move(blocks), facts.pages, isRealTitle(facts.title) ? facts.title : printedTitle);
    document.recognizedPages = std::move(recognizedPages);
    return document;
}

} // namespace chunkscope::pdf
