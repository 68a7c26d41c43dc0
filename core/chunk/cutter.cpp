#include "core/chunk/cutter.h"

#include "core/base/error.h"
#include "core/base/wording.h"

#include <algorithm>

namespace chunkscope {

Cutter::Cutter(const MeasuredText& measured, const ChunkOptions& options, const Work& work)
    : text(measured.document.text), outline(measured.outline), ruler(measured.ruler(options.unit)), options(options),
      work(work), room(options.size - std::min(options.size, ruler.overhead())),
      overlap(options.overlap.of(options.size)) {
    if (room == 0)
        throw Error(ErrorCode::Option,
                    "The model adds " + counted(ruler.overhead(), "special token") + " to each chunk, so a size of " +
                        grouped(options.size) + " leaves no room for text.",
                    "Give a larger --size.");
}

std::uint32_t Cutter::sizeOf(Span span, std::string_view context) const {
    return static_cast<std::uint32_t>(length(context, span) + ruler.overhead());
}

std::uint32_t Cutter::sharedWithLast(Span span) const {
    const Span shared{span.start, std::min(span.end, last().end)};
    return shared.empty() ? 0 : static_cast<std::uint32_t>(ruler.length(shared));
}

void Cutter::add(Span span, std::string_view context) {
    addMeasured({span, sizeOf(span, context), sharedWithLast(span)}, context);
}

std::optional<Chunk> Cutter::within(Span span, std::string_view context) const {
    const std::uint32_t shared = sharedWithLast(span);
    if (shared > overlap)
        return std::nullopt;
    const Chunk chunk{span, sizeOf(span, context), shared};
    return chunk.size <= options.size ? std::optional(chunk) : std::nullopt;
}

void Cutter::addMeasured(Chunk chunk, std::string_view context) {
    work.throwIfStopped();
    if (set_.chunks.size() >= options.maxChunks)
        throw limitError("The number of chunks", options.maxChunks, "chunks", "max-chunks");
    if (!context.empty()) {
        if (set_.contexts.back() != context)
            set_.contexts.emplace_back(context);
        chunk.context = static_cast<std::uint32_t>(set_.contexts.size() - 1);
    }
    set_.chunks.push_back(chunk);
}

} // namespace chunkscope
