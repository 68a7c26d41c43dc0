#include "core/corpus/record_models.h"

#include "core/chunk/strategy.h"
#include "core/measure/tokenizer.h"
#include "core/recipe/model_files/model_card.h"

namespace chunkscope {

RecordModels loadRecordModels(const Models& models, const Recipe& recipe, const Work& work) {
    return {descriptorOf(recipe.chunk.strategy).comparesMeaning ? models.embedder(recipe, work) : nullptr,
            recipe.clean.rules.has(Rule::Pii) ? models.nameFinder(recipe, work) : nullptr};
}

void refuseUnaskedDownload(const Recipe& recipe) {
    const EmbedderOptions& options = recipe.embedder;
    if (!options.model.empty() && needsDownload(options.tokenizer) && options.tokenizer == sourceOfModel(options.model))
        Models().embedder(recipe);
}

} // namespace chunkscope
