#pragma once

#include "core/base/span.h"

#include <optional>
#include <vector>

namespace chunkscope {

/// What one question scored. Shares run from 0 to 1, and count code points.
struct QuestionScore {
    /// Those that count, and those of them that lie whole in one chunk. With none, the question is in no mean.
    std::size_t passages = 0;
    std::size_t whole = 0;
    /// Whether there was a question to retrieve by. If not, only `precisionOmega` follows.
    bool asked = false;
    /// Of the best chunk that holds any of the evidence, from 1; none if the retriever gives no such chunk at all.
    std::optional<std::size_t> rank;
    double recall = 0;
    double precision = 0;
    double iou = 0;
    double precisionOmega = 0;
    /// For each of its passages, whether that counts or not.
    std::vector<bool> isWhole;
};

/// The means of a set of questions.
struct Scores {
    /// How many were asked: `recall`, `precision` and `iou` are means over these.
    std::size_t asked = 0;
    std::size_t passages = 0;
    double recall = 0;
    double precision = 0;
    double iou = 0;
    double precisionOmega = 0;
    double intact = 0;
};

Scores meanOf(const std::vector<QuestionScore>& questions);

/// The same offsets as ranges that are in order and apart.
std::vector<Span> united(std::vector<Span> ranges);
std::size_t totalLength(const std::vector<Span>& ranges);
/// How many offsets are in both of two `united` lists.
std::size_t sharedLength(const std::vector<Span>& a, const std::vector<Span>& b);

} // namespace chunkscope
