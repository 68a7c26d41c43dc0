#include "core/chunk/strategy.h"

#include "core/chunk/cutter.h"

#include <algorithm>
#include <array>

namespace chunkscope {

namespace {

const auto& allDescriptors() {
#define CHUNKSCOPE_DESCRIBE(id, name, label, help) describe##id##Strategy(),
    static const std::array descriptors{CHUNKSCOPE_STRATEGIES(CHUNKSCOPE_DESCRIBE)};
#undef CHUNKSCOPE_DESCRIBE
    return descriptors;
}

ChunkSet cutWhole(const MeasuredText& text, const ChunkOptions& options, const Work& work,
                  std::span<const float> shifts) {
    Cutter cutter(text, options, work, shifts);
    descriptorOf(options.strategy).cut(cutter);
    return cutter.finish();
}

} // namespace

const StrategyDescriptor& descriptorOf(Strategy strategy) {
    return allDescriptors().at(static_cast<std::size_t>(strategy));
}

bool usesOption(Strategy strategy, std::string_view option) {
    const auto lists = [&](const StrategyDescriptor& descriptor) {
        return std::ranges::find(descriptor.options, option) != descriptor.options.end();
    };
    return lists(descriptorOf(strategy)) || std::ranges::none_of(allDescriptors(), lists);
}

ChunkOptions parentOptions(ChunkOptions options) {
    options.size = options.parentSize;
    options.parentSize = 0;
    options.overlap = {};
    return options;
}

ChunkSet chunkText(const MeasuredText& text, const ChunkOptions& options, const Work& work,
                   std::span<const float> shifts) {
    if (options.parentSize == 0)
        return cutWhole(text, options, work, shifts);

    // Parents are never embedded, so the passage prefix takes none of their room.
    MeasuredText withoutPrefix = text;
    withoutPrefix.passagePrefix = {};
    Cutter cutter(text, options, work, shifts);
    cutter.setParents(cutWhole(withoutPrefix, parentOptions(options), work, shifts));
    while (cutter.enterNextParent())
        descriptorOf(options.strategy).cut(cutter);
    return cutter.finish();
}

} // namespace chunkscope
