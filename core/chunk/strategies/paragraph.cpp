#include "core/chunk/packing/packers.h"

namespace chunkscope {

StrategyDescriptor describeParagraphStrategy() {
    return {.cut = [](Cutter& cutter) { packGreedily(cutter, StrategyDescriptor::Packs::Paragraphs); },
            .policy = [](const ChunkOptions&, const Outline& outline) -> std::string_view {
                return outline.revisions().boundaries ? "paragraph-v2" : "paragraph-v1";
            },
            .packs = StrategyDescriptor::Packs::Paragraphs};
}

} // namespace chunkscope
