#include "core/chunk/packing/packers.h"

namespace chunkscope {

StrategyDescriptor describeTopicStrategy() {
    return {.cut = packSections,
            .policy = [](const ChunkOptions&, const Outline& outline) -> std::string_view {
                return outline.revisions().structure ? "topic-v2" : "topic-v1";
            },
            .options = {"min-size", "context"},
            .packs = StrategyDescriptor::Packs::Paragraphs,
            .followsStructure = true,
            .comparesMeaning = true,
            .reasons = {.endsEarly = "cutting here follows the subject better, or avoids a worse cut later",
                        .cutsWhatFits = "for its subject or to avoid a tiny chunk"}};
}

} // namespace chunkscope
