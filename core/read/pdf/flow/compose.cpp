#include "core/read/pdf/flow/compose.h"

#include "core/base/utf8.h"
#include "core/read/pdf/flow/continuations.h"
#include "core/read/pdf/flow/headings.h"
#include "core/read/pdf/flow/passage_writer.h"
#include "core/read/pdf/flow/sheet_passages.h"
#include "core/read/pdf/furniture/furniture.h"
#include "core/read/pdf/layout/text_shape.h"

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

Document compose(std::vector<Sheet> sheets, const Particulars& particulars, const Work& work) {
    const BodyType body(sheets);
    const auto scans = std::count_if(sheets.begin(), sheets.end(), [](const Sheet& sheet) { return sheet.recognized; });
    const bool recognized = 2 * static_cast<std::size_t>(scans) > sheets.size();
    for (Sheet& sheet : sheets)
        separateMarginalia(sheet, body);
    separateRunningLines(sheets, body);
    std::map<std::size_t, std::set<std::string>> bookmarks;
    for (const OutlineEntry& entry : particulars.outline)
        if (std::string title = folded(entry.title); !title.empty())
            bookmarks[entry.page].insert(std::move(title));

    std::vector<Passage> passages;
    for (Sheet& sheet : sheets) {
        work.throwIfStopped();
        const std::set<std::string>& titles = bookmarks[sheet.page];
        for (Passage& passage : passagesOf(std::move(sheet), body, titles))
            passages.push_back(std::move(passage));
    }
    const std::string printedTitle = markHeadings(passages, particulars.outline, body, recognized);
    passages = joinContinuations(std::move(passages), recognized);
    nestLists(passages);
    work.throwIfStopped();
    return documentOf(std::move(passages), particulars.pages,
                      isRealTitle(particulars.title) ? particulars.title : printedTitle);
}

} // namespace chunkscope::pdf
