#pragma once

#include "core/base/span.h"

#include <optional>
#include <string>
#include <vector>

namespace chunkscope {

/// What one question scored. Shares run from 0 to 1, and count code points.
struct QuestionScore {
    /// Those that count, and those of them that lie whole in what one hit returns. With none, the question is in no
    /// mean. Of several answers, these are of the one that is most whole.
    std::size_t passages = 0;
    std::size_t whole = 0;
    /// Whether there was a question to retrieve by. If not, only `precisionOmega` follows.
    bool asked = false;
    /// Of the best hit that returns any of the evidence, from 1; none if the retriever gives no such hit at all.
    std::optional<std::size_t> rank;
    double recall = 0;
    double precision = 0;
    double iou = 0;
    double precisionOmega = 0;
    /// For each of its passages, whether that counts or not.
    std::vector<bool> isWhole;
    /// Of the question's answers, the one that was retrieved best. `recall`, `precision` and `iou` are its.
    std::size_t answer = 0;
    /// Its evidence is model-labelled.
    bool unconfirmed = false;

    /// Evidence often ends a few characters past a chunk, with a full stop or a citation. That is no miss.
    static constexpr double foundFrom = 0.9;
    bool isFound() const { return asked && recall >= foundFrom; }
    bool isMissed() const { return asked && recall < foundFrom; }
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
    /// How many of those asked have model-labelled evidence.
    std::size_t unconfirmed = 0;
};

/// "12 of the 84 questions have model-labelled evidence that nobody has confirmed." Empty if none has. Show it
/// beside every score.
std::string describeUnconfirmed(const Scores& scores);

/// "83.4%"
std::string percent(double share);

Scores meanOf(const std::vector<QuestionScore>& questions);

/// The same offsets as ranges that are in order and apart.
std::vector<Span> united(std::vector<Span> ranges);
std::size_t totalLength(const std::vector<Span>& ranges);
/// How many offsets are in both of two `united` lists.
std::size_t sharedLength(const std::vector<Span>& a, const std::vector<Span>& b);

} // namespace chunkscope
