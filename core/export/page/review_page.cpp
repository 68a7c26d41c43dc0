#include "core/export/page/review_page.h"

#include "core/base/sha256.h"
#include "core/base/wording.h"
#include "core/export/formats/field_text.h"
#include "core/export/formats/recipe_text.h"
#include "core/export/page/html.h"

#include <fmt/core.h>

#include <algorithm>

namespace chunkscope {

namespace embedded {
std::string_view reviewChunks();
std::string_view reviewChunksScript();
std::string_view reviewIndex();
std::string_view reviewIndexScript();
} // namespace embedded

namespace {

using html::escaped;

/// The style sheet's classes c0 to c3.
constexpr std::size_t colours = 4;

/// A stretch of text, and its class in the style sheet.
struct Styled {
    Span span;
    char name;
};

std::vector<Styled> blockStyles(const Document& document) {
    std::vector<Styled> styles;
    for (const Block& block : document.blocks)
        if (block.kind == BlockKind::Heading || block.kind == BlockKind::Table || block.kind == BlockKind::Code)
            styles.push_back({block.span, block.kind == BlockKind::Heading ? 'h' : 'm'});
    return styles;
}

std::string styledText(const PageChunk& chunk, std::string_view text, const std::vector<Styled>& blocks) {
    const Span span = chunk.span;
    const std::array<Styled, 3> own{{{{span.start, chunk.previousEnd}, 'o'},
                                     {{std::max(chunk.nextStart, chunk.previousEnd), span.end}, 's'},
                                     {chunk.truncated, 't'}}};
    auto block = std::ranges::partition_point(blocks, [&](const Styled& b) { return b.span.end <= span.start; });
    std::string markup;
    for (std::size_t at = span.start; at < span.end;) {
        std::size_t end = span.end;
        std::string classes;
        const auto consider = [&](const Styled& style) {
            if (style.span.contains(at))
                classes.append(classes.empty() ? "" : " ") += style.name;
            if (!style.span.empty() && at < style.span.end)
                end = std::min(end, at < style.span.start ? style.span.start : style.span.end);
        };
        std::ranges::for_each(own, consider);
        while (block != blocks.end() && block->span.end <= at)
            ++block;
        if (block != blocks.end())
            consider(*block);
        const std::string piece = escaped(Span{at, end}.of(text));
        markup += classes.empty() ? piece : fmt::format(R"(<span class="{}">{}</span>)", classes, piece);
        at = end;
    }
    return markup;
}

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
                             escaped(info.advice), info.label);
    }
    for (const RecordVerdict& verdict : record.review)
        items += fmt::format(R"(<li class="said {}" dir="auto">{})", escaped(verdict.verdict),
                             escaped(verdictText(verdict)));
    return items.empty() ? "" : R"(<ul class="tags">)" + items + "</ul>";
}

std::string article(const PageChunk& chunk, const ReviewPage& page, const std::vector<Styled>& blocks) {
    const Record& record = chunk.record;
    std::string attributes = fmt::format(R"(data-place="{}")", chunk.place);
    std::string pages = record.page ? "<span>" + pagesText(record) + "</span>" : "";
    if (record.page && !page.pictures.empty()) {
        attributes += fmt::format(R"( data-pages="{} {}" data-boxes="{}")", *record.page, *record.pageEnd,
                                  lineBoxes(chunk.boxes));
        pages = fmt::format(R"(<a href="#p{}">{}</a>)", *record.page, pagesText(record));
    }
    const std::string_view context =
        std::string_view(record.context).substr(0, record.context.find_last_not_of('\n') + 1);
    return fmt::format(
        R"(<article class="chunk c{0}" id="c{1}" tabindex="-1" aria-label="Chunk {1}" {2}><header><b>#{1}</b>)"
        R"(<span class="meter" style="--fill:{3}%"></span><span>{4}</span>{5}</header>)"
        R"(<div>{6}<div class="text" lang="{7}">{8}</div></div><aside>{9}</aside></article>)"
        "\n",
        record.index % colours, record.index, attributes,
        std::min<std::size_t>(100, 100 * record.size / record.maxSize),
        sizeText(record.size, page.summary.recipe.chunk.unit), pages,
        context.empty() ? "" : R"(<p class="context">)" + escaped(context) + "</p>", escaped(record.language),
        styledText(chunk, page.document.text, blocks), tags(record));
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

std::string indexRow(const IndexEntry& entry) {
    const auto small = [](const std::string& text) {
        return text.empty() ? "" : "<small>" + escaped(text) + "</small>";
    };
    if (entry.link.empty())
        return fmt::format(R"(<tr><td colspan="5"><bdi>{}</bdi>{})", escaped(entry.docId), small(entry.remark));
    return fmt::format(
        R"(<tr data-key="{0}" data-name="{1}" data-chunks="{2}"><td><a href="{3}"><bdi>{1}</bdi></a>{4}{5})"
        R"(<td class="n">{6}<td class="n">{7}<td class="n">{8})"
        R"(<td class="scripted"><span class="stack"></span><span></span>)",
        entry.key, escaped(entry.docId), entry.chunks, escaped(entry.link), small(entry.title), small(entry.remark),
        grouped(entry.chunks), grouped(entry.tokens), grouped(entry.withFindings));
}

} // namespace

std::string verdictKey(const ReviewPage& page) {
    return sha256(page.rawSha256 + page.textSha256 + page.summary.name).substr(0, 24);
}

std::string reviewPageHtml(const ReviewPage& page) {
    const std::vector<Styled> blocks = blockStyles(page.document);
    std::map<Finding, std::size_t> findings;
    std::string chunks;
    std::size_t next = 0;
    for (const PageChunk& chunk : page.chunks) {
        chunks += gap(chunk.record.index - next) + article(chunk, page, blocks);
        next = chunk.record.index + 1;
        for (const std::string& name : chunk.record.findings)
            ++findings[findingNamed(name)];
    }
    chunks += gap(page.summary.statistics.chunks - next);

    PageSummary summary = page.summary;
    summary.facts.insert(summary.facts.end(),
                         {{"SHA-256 of the file", page.rawSha256}, {"SHA-256 of the cleaned text", page.textSha256}});
    return framedPage(summary,
                      {fmt::format(R"(data-key="{}" data-raw="{}")", verdictKey(page), page.rawSha256),
                       page.linksToIndex ? R"(<a href="index.html">All documents</a> › )" : "",
                       html::filled(embedded::reviewChunks(), {{"chunks", chunks}, {"pictures", pictures(page)}}),
                       embedded::reviewChunksScript(), &findings});
}

std::string reviewIndexHtml(const PageSummary& summary, const std::vector<IndexEntry>& entries) {
    std::string rows;
    for (const IndexEntry& entry : entries)
        rows += indexRow(entry) + "\n";
    return framedPage(summary, {.content = html::filled(embedded::reviewIndex(), {{"rows", rows}}),
                                .script = embedded::reviewIndexScript()});
}

} // namespace chunkscope
