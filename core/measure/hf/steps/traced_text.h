#pragma once

#include "core/base/span.h"

#include <cstdint>
#include <string>
#include <vector>

namespace chunkscope::hf {

/// The bytes of a piece that something came from. Empty for what a tokenizer inserts.
struct Origin {
    std::uint32_t start = 0;
    std::uint32_t end = 0;
};

/// Text on its way through a tokenizer, with the origin of each of its bytes.
class TracedText {
public:
    std::string_view bytes() const { return bytes_; }
    std::size_t size() const { return bytes_.size(); }

    /// Of a part that is not empty.
    Origin origin(Span part) const { return {origins_[part.start].start, origins_[part.end - 1].end}; }
    /// For what is inserted before the byte at `offset`.
    Origin originBefore(std::size_t offset) const { return {origins_[offset].start, origins_[offset].start}; }

    void clear() {
        bytes_.clear();
        origins_.clear();
    }

    void swap(TracedText& other) noexcept {
        bytes_.swap(other.bytes_);
        origins_.swap(other.origins_);
    }

    /// Starts over with a part of a piece.
    void assign(std::string_view piece, Span part) {
        bytes_ = part.of(piece);
        origins_.resize(part.size());
        auto at = static_cast<std::uint32_t>(part.start);
        for (Origin& origin : origins_) {
            origin = {at, at + 1};
            ++at;
        }
    }

    void append(std::string_view bytes, Origin origin) {
        bytes_ += bytes;
        origins_.insert(origins_.end(), bytes.size(), origin);
    }

    void copy(const TracedText& from, Span part) {
        bytes_ += part.of(from.bytes_);
        origins_.insert(origins_.end(), from.origins_.data() + part.start, from.origins_.data() + part.end);
    }

    /// Appends `bytes` in place of a part of another text. If they are the same, each keeps its own origin.
    void replace(const TracedText& from, Span part, std::string_view bytes) {
        if (bytes == part.of(from.bytes_))
            copy(from, part);
        else
            append(bytes, from.origin(part));
    }

private:
    std::string bytes_;
    std::vector<Origin> origins_;
};

} // namespace chunkscope::hf
