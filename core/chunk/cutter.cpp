#include "core/chunk/cutter.h"

#include "core/base/error.h"
#include "core/base/wording.h"

#include <algorithm>

namespace chunkscope {

namespace {

std::size_t roomFor(const MeasuredText& measured, const ChunkOptions& options) {
    const std::size_t special = measured.ruler(options.unit).overhead();
    const std::size_t prefix = measured.prefixLength(options.unit, "word", {});
    if (special + prefix < options.size)
        return options.size - special - prefix;
    const std::string taken = prefix == 0 ? "The model adds " + counted(special, "special token") + " to each chunk"
                                          : "The passage prefix and the model's special tokens take " +
                                                grouped(special + prefix) + " of each chunk";
    throw Error(ErrorCode::Option, taken + ", so a size of " + grouped(options.size) + " leaves no room for text.",
                "Give a larger --size.");
}

} // namespace

Cutter::Cutter(const MeasuredText& measured, const ChunkOptions& options, const Work& work,
               std::span<const float> shifts)
    : measured(measured), text(measured.document.text), outline(measured.outline), ruler(measured.ruler(options.unit)),
      options(options), work(work), shifts(shifts), room(roomFor(measured, options)),
      overlap(options.overlap.of(options.size)), contexts(text, outline, ruler, options), overhead_(ruler.overhead()),
      region_{0, text.size()}, sentences_{0, outline.sentences().size()} {}

std::uint32_t Cutter::sharedWithLast(Span span) const {
    const Span shared{span.start, std::min(span.end, last_.end)};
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
    return keepsToSize(chunk.size, span, context) ? std::optional(chunk) : std::nullopt;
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
    chunk.parent = parentsEntered_ > 0 ? parentsEntered_ - 1 : 0;
    set_.chunks.push_back(chunk);
    last_ = chunk.span;
}

void Cutter::setParents(ChunkSet parents) {
    set_.parents = std::move(parents.chunks);
    set_.contexts = std::move(parents.contexts);
}

bool Cutter::enterNextParent() {
    if (parentsEntered_ == set_.parents.size())
        return false;
    region_ = set_.parents[parentsEntered_++].span;
    sentences_ = outline.sentencesIn(region_);
    last_ = {};
    return true;
}

} // namespace chunkscope
