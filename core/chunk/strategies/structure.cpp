#include "core/chunk/packing/packers.h"

namespace chunkscope {

StrategyDescriptor describeStructureStrategy() {
    return {.cut = packSections,
            .policy = [](const ChunkOptions&, const Outline& outline) -> std::string_view {
                return outline.revisions().structure ? "structure-v2" : "structure-v1";
            },
            .options = {"min-size", "context"},
            .packs = StrategyDescriptor::Packs::Paragraphs,
            .followsStructure = true,
            .reasons = {.endsEarly = "cutting here avoids a worse cut later, or evens out the sizes",
                        .cutsWhatFits = "so that no chunk near it is tiny"}};
}

} // namespace chunkscope
