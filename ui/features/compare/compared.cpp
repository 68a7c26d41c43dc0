#include "ui/features/compare/compared.h"

#include "core/chunk/strategy.h"
#include "ui/session/endpoint.h"

namespace chunkscope::ui {

void Compared::update(const Collection& tuned, const std::vector<Tunable>& pipelines,
                      const std::vector<Question>& questions, const Retrieval& retrieval, const Work& work) {
    const bool foreign = !contender->chunks.empty();
    const bool embeds = contender->recipe && descriptorOf(contender->recipe->chunk.strategy).comparesMeaning;
    std::vector<std::shared_ptr<const void>> origins{contender, embeds ? retrieval.embedder : nullptr};
    for (const Member& member : tuned)
        origins.push_back(foreign ? std::shared_ptr<const void>(member.result.measured) : member.result.extracted);

    if (!foreign && !contender->recipe) {
        alignment = nullptr;
        collection = tuned;
    } else if (origins != origins_ && foreign) {
        alignment = std::make_shared<const Alignment>(alignChunks(contender->chunks, sourcesOf(tuned), work));
        collection = withForeignChunks(tuned, contender->chunks, *alignment, work);
    } else if (origins != origins_) {
        alignment = nullptr;
        std::vector<Tunable> own = pipelines;
        // Both sides use the endpoint that the user has agreed to, and neither does during a drag.
        Recipe recipe = *contender->recipe;
        recipe.retrieval = tuned.front().result.recipe.retrieval;
        collection = runAll(own, retrieval.embedder ? recipe : withoutEndpoint(recipe), work);
    }
    // The Findings tab counts duplicates too. The recipe being tuned is inspected once the controls rest.
    if (foreign || contender->recipe)
        for (Member& member : collection)
            if (!member.result.inspection)
                member.result = inspected(member.result, work);
    origins_ = std::move(origins);

    side = {};
    measure(side, collection, questions, retrieval, scorer_, work);
    if (alignment)
        addLosses(side, collection, *alignment);
    if (retrieval.embedder)
        addSimilarities(side, collection, *retrieval.embedder, work);
}

} // namespace chunkscope::ui
