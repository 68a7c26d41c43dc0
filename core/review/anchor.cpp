#include "core/review/anchor.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/review/landmarks.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <charconv>

namespace chunkscope {

namespace {

using landmarks::width;

/// Along the passage. A third of them must survive an edit for it to be found.
constexpr std::int32_t mostLandmarks = 8;
constexpr std::string_view placePrefix = "p1";

/// The bytes of a passage that count, with `width` more on each side, and where each stands in the text.
struct Stretch {
    Stretch(std::string_view text, Span span) {
        for (std::size_t at = span.start; at > 0 && bytes.size() < width; --at)
            add(text, at - 1);
        pad(width, 0);
        std::ranges::reverse(bytes);
        std::ranges::reverse(offsets);
        for (std::size_t at = span.start; at < span.end; ++at)
            add(text, at);
        length = static_cast<std::int32_t>(bytes.size()) - width;
        const std::size_t size = bytes.size() + width;
        for (std::size_t at = span.end; at < text.size() && bytes.size() < size; ++at)
            add(text, at);
        pad(size, text.size());
    }

    void add(std::string_view text, std::size_t at) {
        if (!landmarks::counts(text[at]))
            return;
        bytes += text[at];
        offsets.push_back(at);
    }

    void pad(std::size_t size, std::size_t offset) {
        bytes.resize(size, landmarks::padding);
        offsets.resize(size, offset);
    }

    std::string bytes;
    std::vector<std::size_t> offsets;
    std::int32_t length = 0;
};

Anchor anchorIn(std::string_view text, Span span, const std::vector<Span>& masked) {
    const Stretch stretch(text, span);
    const std::int64_t last = stretch.length - width;
    const std::int32_t steps = std::clamp(stretch.length / width, 1, mostLandmarks - 1);
    std::vector<std::int32_t> offsets{-width, stretch.length};
    for (std::int32_t step = 0; step <= steps; ++step)
        offsets.push_back(static_cast<std::int32_t>(last * step / steps));
    std::ranges::sort(offsets);
    offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());

    Anchor anchor{.source = span, .length = static_cast<std::uint32_t>(stretch.length)};
    for (const std::int32_t offset : offsets) {
        const auto first = static_cast<std::size_t>(offset) + width;
        const Span covered{stretch.offsets[first], stretch.offsets[first + width - 1] + 1};
        const auto value =
            std::partition_point(masked.begin(), masked.end(), [&](Span s) { return s.end <= covered.start; });
        if (value != masked.end() && value->intersects(covered))
            continue;
        landmarks::RollingHash hash;
        for (const char byte : std::string_view(stretch.bytes).substr(first, width))
            hash.add(byte);
        anchor.landmarks.push_back({offset, hash.value()});
    }
    return anchor;
}

[[noreturn]] void refusePlace() {
    throw Error(ErrorCode::Damaged, "A \"place\" is not as Chunkscope wrote it.",
                "Take it from the export again, and leave that field as it is.");
}

template <class Number>
void takeNumber(std::string_view& rest, Number& value) {
    if (!rest.starts_with('.'))
        refusePlace();
    const auto [end, error] = std::from_chars(rest.data() + 1, rest.data() + rest.size(), value, 16);
    if (error != std::errc())
        refusePlace();
    rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
}

} // namespace

std::uint64_t landmarks::hashOfText(std::string_view text) {
    return XXH3_64bits(text.data(), text.size());
}

std::string placeText(const Anchor& a) {
    std::string text = fmt::format("{}.{:x}.{:x}.{:x}.{:x}.{:x}.{:x}.{:x}", placePrefix, a.source.start, a.source.end,
                                   a.textHash, a.length, a.chunk, a.sharedBefore, a.sharedAfter);
    for (const auto& landmark : a.landmarks)
        text += fmt::format(".{:x}.{:x}", landmark.offset, landmark.hash);
    return text;
}

Anchor anchorFromPlace(std::string_view place) {
    std::string_view rest = trimmed(place);
    if (!rest.starts_with(placePrefix))
        refusePlace();
    rest.remove_prefix(placePrefix.size());
    Anchor a;
    const auto take = [&](auto&... values) { (takeNumber(rest, values), ...); };
    take(a.source.start, a.source.end, a.textHash, a.length, a.chunk, a.sharedBefore, a.sharedAfter);
    while (!rest.empty()) {
        Anchor::Landmark& landmark = a.landmarks.emplace_back();
        take(landmark.offset, landmark.hash);
        if (landmark.offset < -width || landmark.offset > std::int64_t{a.length})
            refusePlace();
    }
    if (a.source.end < a.source.start || a.landmarks.size() > mostLandmarks + 2 ||
        !std::ranges::is_sorted(a.landmarks, {}, &Anchor::Landmark::offset))
        refusePlace();
    return a;
}

std::uint64_t chunkDigest(const Result& result, std::size_t index) {
    const Chunk& chunk = result.chunks().at(index);
    return landmarks::hashOfText(std::string(result.set->contextOf(chunk)).append(chunk.span.of(result.text())));
}

AnchorMaker::AnchorMaker(const Result& result)
    : result_(result), textHash_(landmarks::hashOfText(result.extracted->text)) {
    if (result.cleaned->edits.countOf(Rule::Pii) > 0)
        for (const auto& edit : result.cleaned->edits)
            if (edit.rule == Rule::Pii)
                masked_.push_back(edit.source);
}

Anchor AnchorMaker::at(Span cleaned) const {
    Anchor anchor = anchorIn(result_.extracted->text, result_.cleaned->map.toSource(cleaned), masked_);
    anchor.textHash = textHash_;
    return anchor;
}

Anchor AnchorMaker::ofChunk(std::size_t index) const {
    const std::vector<Chunk>& chunks = result_.chunks();
    const Span span = chunks.at(index).span;
    const auto sharedWith = [&](Span other) {
        const Span shared{std::max(span.start, other.start), std::min(span.end, other.end)};
        return shared.empty() ? 0 : static_cast<std::uint32_t>(result_.cleaned->map.toSource(shared).size());
    };
    Anchor anchor = at(span);
    anchor.chunk = chunkDigest(result_, index);
    anchor.sharedBefore = index > 0 ? sharedWith(chunks[index - 1].span) : 0;
    anchor.sharedAfter = index + 1 < chunks.size() ? sharedWith(chunks[index + 1].span) : 0;
    return anchor;
}

Anchor anchorOfQuote(std::string_view text, std::string_view context) {
    Anchor anchor = anchorIn(text, {0, text.size()}, {});
    std::erase_if(anchor.landmarks, [&](const Anchor::Landmark& landmark) {
        return landmark.offset < 0 || landmark.offset + width > std::int64_t{anchor.length};
    });
    anchor.chunk = landmarks::hashOfText(std::string(context).append(text));
    return anchor;
}

} // namespace chunkscope
