#include "core/retrieval/search/prompt.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"

namespace chunkscope {

Prompt promptFor(const Collection& collection, const std::string& query, const std::vector<Hit>& hits) {
    Prompt prompt{.budget = collection.front().result.budget};
    for (std::size_t i = 0; i < hits.size(); ++i) {
        const Result& result = collection[hits[i].document].result;
        prompt.text += "[" + std::to_string(i + 1) + "] " + result.set->contexts[hits[i].context];
        for (const Span piece : hits[i].returned)
            prompt.text.append(trimmed(piece.of(result.text()))).append("\n\n");
    }
    prompt.text += "Question: " + query;
    Budget& budget = prompt.budget;
    budget.topK = hits.size();
    budget.topKTokens = loadTokenizer(budget.tokenizer)->count(prompt.text);
    budget.topKFit = budget.topKTokens <= budget.available;
    if (const std::string& system = collection.front().result.recipe.budget.systemPrompt; !system.empty())
        prompt.text.insert(0, system + "\n\n");
    return prompt;
}

std::string summarize(const Prompt& prompt) {
    const Budget& budget = prompt.budget;
    const std::string start = "The query and " + counted(budget.topK, "chunk") + " take " +
                              (budget.approximate ? "about " : "") + counted(budget.topKTokens, "token");
    return budget.topKFit ? start + ", which fit with " + grouped(budget.available - budget.topKTokens) + " to spare."
                          : start + ", " + grouped(budget.topKTokens - budget.available) + " more than fit.";
}

} // namespace chunkscope
