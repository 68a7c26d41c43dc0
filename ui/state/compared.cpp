#include "ui/state/compared.h"

namespace chunkscope::ui {

void Compared::update(const Collection& tuned, const std::vector<Tunable>& pipelines,
                      const std::vector<Question>& questions, const Retrieval& retrieval, const Work& work) {
    const bool foreign = !contender->chunks.empty();
    const bool byEndpoint = contender->recipe && contender->recipe->chunk.strategy == Strategy::Topic;
    std::vector<std::shared_ptr<const void>> origins{contender, byEndpoint ? retrieval.embedder : nullptr};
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
        for (Tunable& document : own)
            document.pipeline.setEmbedder(retrieval.embedder);
        collection = runAll(own, *contender->recipe, work);
    }
    origins_ = std::move(origins);

    side = {};
    measure(side, collection, questions, retrieval, scorer_, work);
    if (alignment)
        addLosses(side, collection, *alignment);
    if (retrieval.embedder)
        addSimilarities(side, collection, *retrieval.embedder, work);
}

} // namespace chunkscope::ui
