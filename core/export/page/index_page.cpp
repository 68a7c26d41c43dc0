#include "core/base/wording.h"
#include "core/export/page/html.h"
#include "core/export/page/review_page.h"
#include "core/export/plain_message.h"

#include <fmt/core.h>

namespace chunkscope {

namespace embedded {
std::string_view reviewIndex();
} // namespace embedded

namespace {

std::string indexRow(const IndexEntry& entry, const std::string& link) {
    using html::escaped;
    const auto small = [](const std::string& text) {
        return text.empty() ? "" : "<small>" + escaped(text) + "</small>";
    };
    const std::string remark = small(plainMessage(entry.remark));
    if (link.empty())
        return fmt::format(R"(<tr><td colspan="3"><bdi>{}</bdi>{})", escaped(entry.docId), remark);
    return fmt::format(
        R"(<tr data-key="{0}" data-name="{1}" data-chunks="{2}"><td><a href="{3}"><bdi>{1}</bdi></a>{4}{5})"
        R"(<td class="n">{6}<td class="scripted"><span class="stack"></span><span></span>)",
        entry.key, escaped(entry.docId), entry.chunks, escaped(link), small(entry.title), remark,
        grouped(entry.chunks));
}

} // namespace

std::string reviewIndexHtml(const PageSummary& summary, const std::vector<IndexEntry>& entries) {
    std::string rows;
    std::string documents;
    std::size_t number = 0;
    for (const IndexEntry& entry : entries) {
        const std::string name = "document-" + std::to_string(++number);
        rows += indexRow(entry, entry.markup.empty() ? entry.link : "#" + name) + "\n";
        // A template is not laid out until its document is opened, so that a page of thousands opens at once.
        if (!entry.markup.empty())
            documents += fmt::format("<template id=\"of-{}\">{}</template>\n", name, entry.markup);
    }
    return framedPage(
        summary,
        html::filled(embedded::reviewIndex(),
                     {{"rows", rows}, {"details", detailsHtml(summary, RecipeShown::Yes)}, {"documents", documents}}));
}

} // namespace chunkscope
