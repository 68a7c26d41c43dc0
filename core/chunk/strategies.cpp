#include "core/chunk/strategies.h"

#include "core/chunk/cutter.h"

namespace chunkscope {

ChunkSet chunkText(const MeasuredText& text, const ChunkOptions& options, const Work& work,
                   std::span<const float> shifts) {
    Cutter cutter(text, options, work);
    switch (options.strategy) {
    case Strategy::Window:
        cutWindows(cutter);
        break;
    case Strategy::Sentence:
    case Strategy::Paragraph:
        packGreedily(cutter);
        break;
    case Strategy::Structure:
        packSections(cutter, {});
        break;
    case Strategy::Topic:
        packSections(cutter, shifts);
        break;
    case Strategy::Recursive:
        cutRecursively(cutter);
        break;
    }
    return cutter.finish();
}

std::string_view policyOf(const ChunkOptions& options) {
    switch (options.strategy) {
    case Strategy::Window:
        return options.unit == Unit::Words ? "word-window-v1" : "window-v1";
    case Strategy::Sentence:
        return "sentence-v1";
    case Strategy::Paragraph:
        return "paragraph-v1";
    case Strategy::Topic:
        return "topic-v1";
    case Strategy::Recursive:
        return "recursive-v1";
    case Strategy::Structure:
        break;
    }
    return "structure-v1";
}

} // namespace chunkscope
