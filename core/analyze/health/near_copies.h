#pragma once

#include "core/analyze/health/problems.h"

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace chunkscope {

/// Stands in for a text when documents are compared: the 128 smallest hashes of its runs of four words, in order. It
/// holds no text. Empty for a text of a few words.
using TextSketch = std::vector<std::uint32_t>;

TextSketch sketchOf(std::string_view text, const Work& work = {});

/// Takes the documents of a folder one after another, each in about constant time.
class NearCopyFinder {
public:
    /// The problem of a document that is nearly the same as one that was added before it.
    std::optional<Problem> add(const std::string& docId, const TextSketch& sketch);

private:
    std::vector<std::pair<std::string, TextSketch>> originals_;
    /// The originals that have a hash among their very smallest.
    std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> byHash_;
};

} // namespace chunkscope
