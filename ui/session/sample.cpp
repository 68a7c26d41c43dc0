#include "ui/session/sample.h"

#include "core/lessons/bundled.h"
#include "core/recipe/recipe.h"

namespace chunkscope::ui {

std::shared_ptr<const Source> sampleSource() {
    return bundledSample("handbook.md");
}

void setSampleSizes(ChunkOptions& options) {
    options.unit = Unit::Tokens;
    options.size = 96;
    options.overlap = {20, true};
}

bool hasSampleSizes(const ChunkOptions& options) {
    ChunkOptions sample = options;
    setSampleSizes(sample);
    return options == sample;
}

} // namespace chunkscope::ui
