#include "core/measure/budget.h"

#include "core/base/wording.h"

#include <algorithm>

namespace chunkscope {

Budget computeBudget(const BudgetOptions& options, std::size_t systemTokens, std::size_t documentTokens,
                     std::vector<std::size_t> chunkTokens) {
    Budget budget{options.window, systemTokens, options.outputTokens};
    budget.available = budget.window - std::min(budget.window, budget.system + budget.output);
    budget.documentTokens = documentTokens;
    budget.documentFits = documentTokens <= budget.available;
    budget.chunksNeeded = budget.available == 0 ? 0 : (documentTokens + budget.available - 1) / budget.available;
    budget.topK = std::min(options.topK, chunkTokens.size());

    // A heap, because only the few largest are needed of what may be millions.
    std::make_heap(chunkTokens.begin(), chunkTokens.end());
    std::size_t total = 0;
    for (std::size_t taken = 1; !chunkTokens.empty() && (taken <= budget.topK || total <= budget.available); ++taken) {
        std::pop_heap(chunkTokens.begin(), chunkTokens.end());
        total += chunkTokens.back();
        chunkTokens.pop_back();
        if (total <= budget.available)
            budget.chunksAtOnce = taken;
        if (taken == budget.topK)
            budget.topKTokens = total;
    }
    budget.topKFit = budget.topKTokens <= budget.available;
    return budget;
}

std::string summarize(const Budget& budget) {
    if (budget.available == 0)
        return "The system prompt and the output reserve leave no room for any " + budget.returns + ".";
    const bool one = budget.topK == 1;
    std::string text = one ? "The largest " + budget.returns + " "
                           : "The " + grouped(budget.topK) + " largest " + budget.returns + "s ";
    if (budget.topKFit)
        text +=
            (one ? "fits, with " : "fit, with ") + counted(budget.available - budget.topKTokens, "token") + " to spare";
    else
        text += (one ? "is " : "are ") + counted(budget.topKTokens - budget.available, "token") + " over";
    text += "; " + grouped(budget.chunksAtOnce) + (budget.chunksAtOnce == 1 ? " fits" : " fit") + " at once. ";
    return text + (budget.documentFits ? "The whole document fits."
                                       : "The whole document does not fit, and needs at least " +
                                             counted(budget.chunksNeeded, "chunk") + ".");
}

} // namespace chunkscope
