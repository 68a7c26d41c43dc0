#include "ui/features/compare/compared.h"

#include "core/chunk/strategy.h"
#include "core/models/models.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/endpoint.h"
#include "ui/session/tuning.h"

namespace chunkscope::ui {

void requireTokenizer(const Recipe& recipe) {
    if (needsDownload(recipe.embedder.tokenizer))
        throw makeError(
            ErrorCode::Tokenizer,
            Tr::tr("The tokenizer %1 is not on this computer.").arg(qs(recipe.embedder.tokenizer)),
            Tr::tr("Make that recipe your own, with Load Recipe or Go Back, and you are offered the download."));
}

void Compared::update(const Collection& tuned, const std::vector<Tunable>& pipelines,
                      const std::vector<Question>& questions, const Retrieval* retrieval, bool exact,
                      const Work& work) {
    const bool foreign = !contender->chunks.empty();
    const bool embeds = contender->recipe && descriptorOf(contender->recipe->chunk.strategy).comparesMeaning;
    const Result& first = tuned.front().result;
    const auto embedder = exact && first.models ? first.models->embedder(first.recipe, work) : nullptr;
    // Only an exact update may send text, and what one has made stays good for the quick ones after it.
    const auto cutBy = !embeds                     ? nullptr
                       : exact || origins_.empty() ? std::shared_ptr<const void>(embedder)
                                                   : origins_[1];
    std::vector<std::shared_ptr<const void>> origins{contender, cutBy};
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
        Recipe recipe = *contender->recipe;
        requireTokenizer(recipe);
        // Only the chunks are compared, so the chat model's tokenizer is not needed.
        if (needsDownload(recipe.budget.tokenizer))
            recipe.budget.tokenizer.clear();
        // All sides use the endpoint that the user has agreed to, and none does during a drag.
        recipe.retrieval = tuned.front().result.recipe.retrieval;
        collection = runAll(own, exact ? recipe : withoutEndpoint(recipe), work);
    }
    // The Findings tab counts duplicates too. The recipe being tuned is inspected once the controls rest.
    if (foreign || contender->recipe)
        for (Member& member : collection)
            if (!member.result.inspection)
                member.result = inspected(member.result, work);
    origins_ = std::move(origins);

    side = {statisticsOf(collection)};
    std::optional<Evaluation> evaluation;
    if (retrieval != nullptr) {
        Retrieval own = *retrieval;
        own.neighbours = contender->recipe ? contender->recipe->retrieval.neighbours : own.neighbours;
        evaluation = exact ? scorer_.refine(
                                 collection, questions, own, [](const Evaluation&) {}, work)
                           : scorer_.estimate(collection, questions, own, work);
    }
    isExact = retrieval == nullptr || (evaluation && !evaluation->isEstimate());
    side.evaluation = evaluation ? *evaluation : evaluateWithoutSearch(scorer_, collection, questions, work);
    if (alignment)
        addLosses(side, collection, *alignment);
    if (embedder)
        addSimilarities(side, collection, *embedder, work);
}

} // namespace chunkscope::ui
