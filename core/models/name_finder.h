#pragma once

#include "core/base/span.h"
#include "core/base/work.h"

#include <string>
#include <vector>

namespace chunkscope {

struct FoundName {
    /// Whole words, such as "Ada Lovelace".
    Span span;
    /// The model's probability that these words are a person's name, from 0 to 1.
    float confidence = 0;
};

/// Finds people's names with a model. Safe to use from several threads.
class NameFinder {
public:
    /// Words that are less likely than this to be a name are not reported.
    static constexpr float leastConfidence = 0.1F;

    virtual ~NameFinder() = default;

    /// The names in a text of any length, in order and without overlap. From a confidence of 0.5, the model itself
    /// would call it a name. The result depends on the text alone. Throws an Error, or Cancelled.
    virtual std::vector<FoundName> find(std::string_view text, const Work& work) const = 0;

    /// The SHA-256 of the model's files.
    virtual std::string identity() const = 0;
};

} // namespace chunkscope
