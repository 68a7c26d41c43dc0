#include "core/export/page/page_contents.h"

#include "core/base/error.h"
#include "core/base/sha256.h"
#include "core/base/wording.h"
#include "core/review/anchor.h"
#include "core/text/language.h"

#include <set>

namespace chunkscope {

namespace {

/// The words of a chunk, without those that cleaning removed from between them, such as a page's footer.
std::vector<WordBox> boxesOf(const Result& result, Span cleaned) {
    const OffsetMap& map = result.cleaned->map;
    const Span source = map.toSource(cleaned);
    const std::vector<WordBox>& all = result.extracted->boxes;
    std::vector<WordBox> boxes;
    for (auto box = std::ranges::partition_point(all, [&](const WordBox& b) { return b.span.end <= source.start; });
         box != all.end() && box->span.start < source.end; ++box)
        if (!map.fromSource(box->span).empty())
            boxes.push_back(*box);
    return boxes;
}

} // namespace

ReviewPage pageOf(const Records& records, const std::vector<std::size_t>& chosen, std::string docId, const Work& work) {
    const Result& result = records.result();
    const Document& document = result.document();
    ReviewPage page{{std::move(docId), document.title, result.recipe, result.analysis->statistics},
                    document,
                    sha256(result.source->bytes),
                    sha256(result.text())};
    auto& facts = page.summary.facts;
    facts.emplace_back("Read as", document.format);
    facts.emplace_back("Language", languageName(result.cleaned->language));
    if (!document.pageStarts.empty())
        facts.emplace_back("Pages", grouped(document.pageStarts.size()));
    for (const auto& [kind, count] : result.cleaned->masked)
        facts.emplace_back("Masked as " + kind, grouped(count));

    const AnchorMaker anchors(result);
    const std::vector<Chunk>& chunks = result.chunks();
    for (const std::size_t index : chosen) {
        work.report("Exporting", static_cast<double>(page.chunks.size()) / static_cast<double>(chosen.size()));
        const Span span = chunks[index].span;
        page.chunks.push_back({records.at(index), placeText(anchors.ofChunk(index)), span,
                               index > 0 ? chunks[index - 1].span.end : 0,
                               index + 1 < chunks.size() ? chunks[index + 1].span.start : span.end,
                               result.analysis->chunks[index].truncated});
    }
    if (!page.chunks.empty())
        facts.insert(facts.end(), page.chunks[0].record.metadata.begin(), page.chunks[0].record.metadata.end());
    return page;
}

std::vector<std::string> addPictures(ReviewPage& page, const Result& result, const ExportOptions& options,
                                     const Work& work) {
    if (result.extracted->boxes.empty())
        return {"There are no pictures of the pages, since only PDF and image files have them."};
    std::set<std::size_t> numbers;
    for (PageChunk& chunk : page.chunks) {
        chunk.boxes = boxesOf(result, chunk.span);
        for (std::size_t number = chunk.record.page.value_or(1); number <= chunk.record.pageEnd.value_or(0); ++number)
            numbers.insert(number - 1);
    }
    const PagePictures pictureOf = options.pictures(result.source, result.recipe.read);
    std::vector<std::string> troubles;
    for (const std::size_t number : numbers) {
        work.report("Drawing pages", static_cast<double>(page.pictures.size()) / static_cast<double>(numbers.size()));
        try {
            page.pictures.emplace(number, pictureOf(number, work.stop));
        } catch (const Error& error) {
            troubles.push_back("Page " + grouped(number + 1) + " has no picture. " + error.cause());
        }
    }
    return troubles;
}

IndexEntry indexEntryOf(const ReviewPage& page) {
    return {.docId = page.summary.name,
            .title = page.summary.title,
            .remark = joined(page.document.warnings, " "),
            .key = verdictKey(page),
            .chunks = page.chunks.size()};
}

} // namespace chunkscope
