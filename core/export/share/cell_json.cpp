#include "core/export/share/cell_json.h"

#include "core/analyze/explanation.h"
#include "core/recipe/options.h"

#include <cmath>

namespace chunkscope {

namespace {

std::size_t bitsOf(FindingSet findings) {
    std::size_t bits = 0;
    for (const Finding finding : findings.list())
        bits |= std::size_t{1} << static_cast<unsigned>(finding);
    return bits;
}

/// A column for each fact, since like numbers side by side compress best.
nlohmann::json chunkColumns(const Result& result, const PageText& text, Phrases& phrases) {
    SpanColumns spans;
    std::map<std::string_view, std::vector<std::ptrdiff_t>> columns;
    const auto add = [&](std::string_view name, auto value) {
        columns[name].push_back(static_cast<std::ptrdiff_t>(value));
    };
    for (std::size_t index = 0; index < result.chunks().size(); ++index) {
        const Chunk& chunk = result.chunks()[index];
        const ChunkFacts& facts = result.analysis->chunks[index];
        const Explanation why = explainChunk(*result.measured, *result.set, index, result.recipe);
        spans.add(text.onPage(chunk.span));
        add("size", chunk.size);
        add("tokensOverSize", std::ptrdiff_t{facts.tokens} - std::ptrdiff_t{chunk.size});
        add("shared", chunk.shared);
        add("parent", chunk.parent);
        add("truncated", facts.truncated.empty() ? 0 : text.onPage({facts.truncated.start, chunk.span.end}).size());
        add("dropped", result.isDropped(index));
        add("findings", bitsOf(facts.findings));
        add("context", phrases.indexOf(text.contextOnPage(result.set->contextOf(chunk))));
        add("endsAt", phrases.indexOf(describe(why.endsAt)));
        add("whyEnd", phrases.indexOf(why.whyEnd));
        add("whyOverlap", phrases.indexOf(why.whyOverlap));
    }
    nlohmann::json json = spans.json();
    for (const auto& [name, values] : columns)
        json[std::string(name)] = values;
    return json;
}

} // namespace

std::size_t Phrases::indexOf(std::string_view phrase) {
    const auto [entry, isNew] = indexes_.emplace(phrase, all_.size());
    if (isNew)
        all_.emplace_back(phrase);
    return entry->second;
}

nlohmann::json cellJson(const Result& result, const PageText& text, Phrases& phrases) {
    const ChunkOptions& options = result.recipe.chunk;
    const Statistics& totals = result.analysis->statistics;
    const Budget& budget = result.budget;
    return {{"strategy", describe(options.strategy).name},
            {"size", options.size},
            {"overlap", options.overlap.of(options.size)},
            {"chunks", chunkColumns(result, text, phrases)},
            {"totals",
             {{"tokens", totals.chunkTokens},
              {"document", totals.documentTokens()},
              {"overlap", totals.overlapTokens},
              {"context", totals.contextTokens},
              {"special", totals.specialTokens},
              {"median", totals.chunks > 0 ? std::lround(totals.medianSize()) : 0},
              {"largest", totals.chunks > 0 ? totals.maxSize() : 0}}},
            {"budget",
             {{"window", budget.window},
              {"system", budget.system},
              {"output", budget.output},
              {"available", budget.available},
              {"topK", budget.topK},
              {"topKTokens", budget.topKTokens},
              {"returns", budget.returns},
              {"summary", summarize(budget)}}}};
}

} // namespace chunkscope
