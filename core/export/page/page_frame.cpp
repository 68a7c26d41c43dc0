#include "core/export/page/page_frame.h"

#include "core/base/utf8.h"
#include "core/base/version.h"
#include "core/base/wording.h"
#include "core/export/page/html.h"
#include "core/export/plain_message.h"
#include "core/export/text/recipe_text.h"
#include "core/platform/http.h"
#include "core/recipe/recipe_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace chunkscope {

namespace embedded {
std::string_view reviewPage();
std::string_view reviewStyle();
std::string_view reviewDetails();
std::string_view reviewScript();
std::string_view reviewChunksScript();
std::string_view reviewKeysScript();
std::string_view reviewIndexScript();
} // namespace embedded

namespace {

using html::escaped;

constexpr std::size_t mostBars = 24;

std::string term(std::string_view label, std::string_view value) {
    return fmt::format("<dt>{}</dt><dd>{}</dd>", escaped(label), escaped(value));
}

std::string figures(const Statistics& statistics) {
    const auto figure = [](std::string_view label, std::size_t value) {
        return "<div>" + term(label, grouped(value)) + "</div>";
    };
    return figure("chunks", statistics.chunks) +
           figure("median size", statistics.chunks > 0 ? std::lround(statistics.medianSize()) : 0) +
           figure("tokens to embed", statistics.chunkTokens) + figure("of them overlap", statistics.overlapTokens);
}

std::string histogram(const Statistics& statistics, const ChunkOptions& options) {
    const std::size_t top = std::max(options.size, statistics.chunks > 0 ? statistics.maxSize() : 0);
    std::vector<std::size_t> bars(std::min(top, mostBars));
    std::vector<bool> over(bars.size());
    for (const auto& [size, count] : statistics.sizes) {
        const std::size_t bar = (std::max<std::size_t>(size, 1) - 1) * bars.size() / top;
        bars[bar] += count;
        over[bar] = over[bar] || size > options.size;
    }
    const std::size_t tallest = std::max<std::size_t>(*std::max_element(bars.begin(), bars.end()), 1);
    const auto firstOf = [&](std::size_t bar) { return (bar * top + bars.size() - 1) / bars.size() + 1; };
    std::string markup = R"(<div class="histogram" role="img" aria-label="Histogram of chunk sizes">)";
    for (std::size_t bar = 0; bar < bars.size(); ++bar)
        markup +=
            fmt::format(R"(<i{} style="height:{}%" title="{} to {}: {}"></i>)", over[bar] ? R"( class="over")" : "",
                        bars[bar] == 0 ? 0 : std::max<std::size_t>(3, 100 * bars[bar] / tallest), firstOf(bar),
                        sizeText(firstOf(bar + 1) - 1, options.unit), counted(bars[bar], "chunk"));
    return markup +
           fmt::format(R"(</div><div class="axis"><span>0</span><span>{}</span></div>)", sizeText(top, options.unit));
}

std::string findings(const Statistics& statistics, const std::map<Finding, std::size_t>* shown) {
    std::string items;
    for (const auto& [finding, total] : statistics.findings) {
        const FindingInfo& info = describe(finding);
        const std::size_t here = shown == nullptr ? total : shown->contains(finding) ? shown->at(finding) : 0;
        const std::string label =
            shown != nullptr && here > 0
                ? fmt::format(R"(<a href="#chunks" data-filter="{}">{}</a>)", info.name, info.label)
                : std::string(info.label);
        items += fmt::format(R"(<li{} title="{}"><b>{}{}</b>{})", info.grave ? R"( class="grave")" : "",
                             escaped(plainMessage(info.meaning)), here == total ? "" : grouped(here) + " here, of ",
                             grouped(total), label);
    }
    return items.empty() ? "None." : R"(<ul class="findings">)" + items + "</ul>";
}

std::string recipeForOutsiders(Recipe recipe) {
    if (std::string& endpoint = recipe.retrieval.endpoint; !endpoint.empty())
        endpoint = publicUrl(endpoint);
    return publicRecipeJson(recipe);
}

} // namespace

std::string detailsHtml(const PageSummary& summary, RecipeShown recipe, const std::map<Finding, std::size_t>* shown) {
    std::string notices;
    for (const std::string& notice : summary.notices)
        notices += R"(<p class="notice">)" + escaped(plainMessage(notice)) + "</p>\n";
    std::string facts;
    for (const auto& [label, value] : summary.facts)
        facts += term(label, value);
    facts += term("Made by", "Chunkscope " + std::string(version()));
    return html::filled(
        embedded::reviewDetails(),
        {{"notices", notices},
         {"lead", escaped(recipeText(summary.recipe))},
         {"figures", figures(summary.statistics)},
         {"histogram", histogram(summary.statistics, summary.recipe.chunk)},
         {"findings", findings(summary.statistics, shown)},
         {"facts", facts},
         {"recipe",
          recipe == RecipeShown::Yes ? "<pre>" + escaped(recipeForOutsiders(summary.recipe)) + "</pre>" : ""}});
}

std::string framedPage(const PageSummary& summary, std::string_view content, std::string_view indexFile) {
    const std::string script = fmt::format("{}{}{}{}", embedded::reviewScript(), embedded::reviewChunksScript(),
                                           embedded::reviewKeysScript(), embedded::reviewIndexScript());
    const std::string message = escaped(trimmed(validUtf8(summary.message)));
    return html::filled(embedded::reviewPage(),
                        {{"scriptHash", html::scriptHash(script)},
                         {"script", script},
                         {"style", embedded::reviewStyle()},
                         {"backIsHidden", indexFile.empty() ? " hidden" : ""},
                         {"backLink", indexFile.empty() ? "#all" : indexFile},
                         {"name", escaped(summary.name)},
                         {"title", escaped(summary.title.empty() ? summary.name : summary.title)},
                         {"message", message.empty() ? "" : R"(<blockquote dir="auto">)" + message + "</blockquote>"},
                         {"content", content}});
}

bool isReviewPage(std::string_view start) {
    const std::string_view page = embedded::reviewPage();
    return start.starts_with(page.substr(0, page.find("<meta http-equiv")));
}

} // namespace chunkscope
