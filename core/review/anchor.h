#pragma once

#include "core/pipeline/result.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// A passage of a document that can be found again after a change of recipe, or edits elsewhere in the file. It lies
/// in the extracted text, which no cleaning rule moves. It holds offsets and hashes but no text, and no hash of a few
/// characters around a masked value.
struct Anchor {
    /// The hash of a short stretch of text, and how far that starts after the passage does. Both leave out ASCII white
    /// space, so that rewrapping lines moves nothing.
    struct Landmark {
        std::int32_t offset = 0;
        std::uint32_t hash = 0;

        friend bool operator==(const Landmark&, const Landmark&) = default;
    };

    /// Bytes of the extracted text that has this hash.
    Span source;
    std::uint64_t textHash = 0;
    /// The passage's bytes without ASCII white space.
    std::uint32_t length = 0;
    /// In order: just before the passage, along it, and just after it.
    std::vector<Landmark> landmarks;

    /// If the passage is a chunk: its `chunkDigest`, and the bytes of `source` that it shared with its neighbours.
    std::uint64_t chunk = 0;
    std::uint32_t sharedBefore = 0;
    std::uint32_t sharedAfter = 0;

    friend bool operator==(const Anchor&, const Anchor&) = default;
};

/// The anchor as one word of ASCII that starts with a letter: the "place" in projects, review pages and CSV files.
std::string placeText(const Anchor& anchor);

/// Throws an Error (Damaged) for anything that `placeText` cannot have written.
Anchor anchorFromPlace(std::string_view place);

/// A hash of a chunk's context and text.
std::uint64_t chunkDigest(const Result& result, std::size_t chunk);

/// Makes anchors in one result, each in time that follows its own length. The result must outlive it.
class AnchorMaker {
public:
    explicit AnchorMaker(const Result& result);

    /// For a span of the cleaned text.
    Anchor at(Span cleaned) const;
    Anchor ofChunk(std::size_t chunk) const;

private:
    const Result& result_;
    std::uint64_t textHash_;
    /// What `pii` masked, in the extracted text.
    std::vector<Span> masked_;
};

/// The anchor of a chunk of which only the text and the context are known.
Anchor anchorOfQuote(std::string_view text, std::string_view context = {});

struct FoundPassage {
    /// In the text that was searched.
    Span span;
    /// Text inside the passage was edited, so its ends may be estimates.
    bool changed = false;
};

/// Where each passage is in an extracted text; none if it is gone. Of equal passages it takes the one with the same
/// surroundings, then the nearest to the old place. An edited text is searched in one pass for all anchors.
std::vector<std::optional<FoundPassage>> findAnchors(const std::vector<const Anchor*>& anchors,
                                                     std::string_view extracted);

} // namespace chunkscope
