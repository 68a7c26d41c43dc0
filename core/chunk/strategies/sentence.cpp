#include "core/chunk/packing/packers.h"

namespace chunkscope {

StrategyDescriptor describeSentenceStrategy() {
    return {.cut = [](Cutter& cutter) { packGreedily(cutter, StrategyDescriptor::Packs::Sentences); },
            .policy = [](const ChunkOptions&, const Outline& outline) -> std::string_view {
                return outline.revisions().boundaries ? "sentence-v2" : "sentence-v1";
            },
            .packs = StrategyDescriptor::Packs::Sentences};
}

} // namespace chunkscope
