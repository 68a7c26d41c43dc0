#include "core/corpus/record_models.h"

#include "core/chunk/strategy.h"

namespace chunkscope {

RecordModels loadRecordModels(const Models& models, const Recipe& recipe, const Work& work) {
    return {descriptorOf(recipe.chunk.strategy).comparesMeaning ? models.embedder(recipe, work) : nullptr,
            recipe.clean.rules.has(Rule::Pii) ? models.nameFinder(recipe, work) : nullptr};
}

} // namespace chunkscope
