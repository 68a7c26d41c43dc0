#include "core/retrieval/collection.h"

#include <algorithm>

namespace chunkscope {

Recipe Tunable::recipeFor(const Recipe& shared) const {
    Recipe own = withOwnSettings ? withOwnSettings(shared) : shared;
    own.read = read;
    return own;
}

Collection runAll(std::vector<Tunable>& documents, const Recipe& recipe, const Work& work) {
    Collection collection;
    collection.reserve(documents.size());
    for (Tunable& document : documents)
        collection.push_back({document.docId, document.pipeline.run(document.recipeFor(recipe), work)});
    return collection;
}

std::vector<EvidenceSource> sourcesOf(const Collection& collection) {
    std::vector<EvidenceSource> sources;
    sources.reserve(collection.size());
    for (const Member& member : collection)
        sources.push_back(member.source());
    return sources;
}

Statistics statisticsOf(const Collection& collection) {
    Statistics total;
    for (const Member& member : collection)
        total += member.result.analysis->statistics;
    return total;
}

Collection withForeignChunks(Collection collection, const std::vector<ForeignChunk>& chunks, const Alignment& alignment,
                             const Work& work) {
    for (std::size_t document = 0; document < collection.size(); ++document) {
        Result& result = collection[document].result;
        const Ruler& tokens = result.measured->tokens;
        ChunkOptions options{.strategy = Strategy::Window, .size = 1, .overlap = {}, .minSize = {}};
        ChunkSet set;
        for (const auto& [span, index] : alignment.documents[document].placed) {
            std::string context = chunks[index].context;
            if (!context.empty() && !context.ends_with('\n'))
                context += '\n';
            if (!context.empty() && context != set.contexts.back())
                set.contexts.push_back(context);
            const std::size_t sharedEnd = set.chunks.empty() ? 0 : std::min(span.end, set.chunks.back().span.end);
            const std::size_t size = tokens.lengthAfter(context, span) + tokens.overhead();
            const std::size_t shared = sharedEnd > span.start ? tokens.length({span.start, sharedEnd}) : 0;
            set.chunks.push_back({span, static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(shared),
                                  static_cast<std::uint32_t>(context.empty() ? 0 : set.contexts.size() - 1), true});
            options.size = std::max(options.size, size);
            options.overlap.value = std::max(options.overlap.value, shared);
        }
        result.recipe.chunk = options;
        result.analysis = std::make_shared<const Analysis>(analyzeChunks(*result.measured, set, result.recipe, work));
        result.set = std::make_shared<const ChunkSet>(std::move(set));
        result.shifts = nullptr;
        result.inspection = nullptr;
    }
    return collection;
}

} // namespace chunkscope
