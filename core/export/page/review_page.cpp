#include "core/export/page/review_page.h"

#include "core/base/sha256.h"
#include "core/base/wording.h"
#include "core/export/page/chunk_text.h"
#include "core/export/page/html.h"
#include "core/export/plain_message.h"
#include "core/export/text/field_text.h"
#include "core/export/text/recipe_text.h"

#include <fmt/core.h>

#include <algorithm>

namespace chunkscope {

namespace embedded {
std::string_view reviewChunks();
} // namespace embedded

namespace {

using html::escaped;

/// As a JSON array of [page, left, top, width, height] in percent, with the words of a line joined.
std::string lineBoxes(const std::vector<WordBox>& words) {
    constexpr float widestSpace = 0.03F;
    std::vector<WordBox> lines;
    for (const WordBox& word : words) {
        const float middle = (word.top + word.bottom) / 2;
        WordBox* line = lines.empty() ? nullptr : &lines.back();
        if (line == nullptr || line->page != word.page || middle < line->top || middle > line->bottom ||
            word.left > line->right + widestSpace || word.right < line->left - widestSpace) {
            lines.push_back(word);
            continue;
        }
        line->left = std::min(line->left, word.left);
        line->right = std::max(line->right, word.right);
    }
    std::string json;
    for (const WordBox& line : lines)
        json +=
            fmt::format("{}[{},{:.1f},{:.1f},{:.1f},{:.1f}]", json.empty() ? "" : ",", line.page + 1, 100 * line.left,
                        100 * line.top, 100 * (line.right - line.left), 100 * (line.bottom - line.top));
    return "[" + json + "]";
}

std::string tags(const Record& record) {
    std::string items;
    for (const std::string& name : record.findings) {
        const FindingInfo& info = describe(findingNamed(name));
        items += fmt::format(R"(<li data-finding="{}"{} title="{}">{})", name, info.grave ? R"( class="grave")" : "",
                             escaped(plainMessage(info.meaning)), info.label);
    }
    for (const RecordVerdict& verdict : record.review)
        items += fmt::format(R"(<li class="said {}" dir="auto">{})", escaped(verdict.verdict),
                             escaped(verdictText(verdict)));
    return items.empty() ? "" : R"(<ul class="tags">)" + items + "</ul>";
}

std::string article(const PageChunk& chunk, const ReviewPage& page) {
    const Record& record = chunk.record;
    std::string attributes = fmt::format(R"(data-place="{}")", chunk.place);
    std::string pages = record.page ? "<span>" + pagesText(record) + "</span>" : "";
    if (record.page && !page.pictures.empty()) {
        attributes += fmt::format(R"( data-pages="{} {}" data-boxes="{}")", *record.page, *record.pageEnd,
                                  lineBoxes(chunk.boxes));
        pages = fmt::format(R"(<a href="#p{}">{}</a>)", *record.page, pagesText(record));
    }
    return fmt::format(R"(<article class="chunk" id="c{0}" tabindex="-1" aria-label="Chunk {0}" {1}>)"
                       R"(<header><b>Chunk {0}</b>{2}</header><div>{3}</div><aside>{4}</aside></article>)"
                       "\n",
                       record.index, attributes, pages, chunkTextHtml(chunk, page.document), tags(record));
}

/// Opens the bracket around a parent's chunks.
std::string parentStart(const RecordParent& parent) {
    return R"(<section class="parent"><details><summary>A search that finds one of these chunks shows them together, )"
           R"(as this longer passage</summary><p dir="auto">)" +
           escaped(parent.context + parent.text) + "</p></details>\n";
}

std::string gap(std::size_t chunks) {
    return chunks == 0 ? "" : R"(<p class="gap">)" + counted(chunks, "chunk") + " left out</p>\n";
}

std::string pictures(const ReviewPage& page) {
    std::string figures;
    for (const auto& [number, jpeg] : page.pictures)
        figures += fmt::format(R"(<figure id="p{0}"><figcaption>Page {0}</figcaption><div class="sheet">)"
                               R"(<img alt="Page {0} of the source" src="data:image/jpeg;base64,{1}"></div></figure>)",
                               number + 1, html::base64(jpeg));
    return figures.empty() ? "" : R"(<div id="pictures">)" + figures + "</div>";
}

/// Explains only the marks that are on the page.
std::string legend(const std::vector<PageChunk>& chunks) {
    std::string sentences;
    if (std::ranges::any_of(
            chunks, [](const PageChunk& c) { return c.previousEnd > c.span.start || c.nextStart < c.span.end; }))
        sentences += R"(<span class="o">Striped</span> text is also in the chunk before or after. )";
    if (std::ranges::any_of(chunks, [](const PageChunk& c) { return !c.truncated.empty(); }))
        sentences += R"(<span class="t">Struck</span> text is past what the search reads of a chunk.)";
    return sentences;
}

std::string documentHtml(const ReviewPage& page, RecipeShown recipe) {
    std::map<Finding, std::size_t> findings;
    std::string chunks;
    std::size_t next = 0;
    const RecordParent* open = nullptr;
    for (const PageChunk& chunk : page.chunks) {
        const std::optional<RecordParent>& parent = chunk.record.parent;
        const bool startsParent = parent && (open == nullptr || open->charStart != parent->charStart);
        chunks += startsParent && open != nullptr ? "</section>\n" : "";
        chunks += gap(chunk.record.index - next) + (startsParent ? parentStart(*parent) : "") + article(chunk, page);
        open = parent ? &*parent : open;
        next = chunk.record.index + 1;
        for (const std::string& name : chunk.record.findings)
            ++findings[findingNamed(name)];
    }
    chunks += open != nullptr ? "</section>\n" : "";
    chunks += gap(page.summary.statistics.chunks - next);

    PageSummary summary = page.summary;
    summary.facts.insert(summary.facts.end(),
                         {{"SHA-256 of the file", page.rawSha256}, {"SHA-256 of the cleaned text", page.textSha256}});
    return html::filled(embedded::reviewChunks(),
                        {{"key", verdictKey(page)},
                         {"name", escaped(summary.name)},
                         {"raw", page.rawSha256},
                         {"title", escaped(summary.title.empty() ? summary.name : summary.title)},
                         {"details", detailsHtml(summary, recipe, &findings)},
                         {"legend", legend(page.chunks)},
                         {"chunks", chunks},
                         {"pictures", pictures(page)}});
}

} // namespace

std::string verdictKey(const ReviewPage& page) {
    return sha256(page.rawSha256 + page.textSha256 + page.summary.name).substr(0, 24);
}

std::string reviewPageHtml(const ReviewPage& page) {
    return framedPage(page.summary, documentHtml(page, RecipeShown::Yes), page.linksToIndex ? "index.html" : "");
}

std::string reviewDocumentHtml(const ReviewPage& page) {
    return documentHtml(page, RecipeShown::No);
}

} // namespace chunkscope
