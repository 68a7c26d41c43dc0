#include "core/retrieval/scores/scores.h"

#include "core/base/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace chunkscope {

Scores meanOf(const std::vector<QuestionScore>& questions) {
    Scores sum;
    std::size_t scored = 0;
    for (const QuestionScore& question : questions) {
        scored += question.passages > 0 ? 1 : 0;
        sum.asked += question.asked ? 1 : 0;
        sum.unconfirmed += question.asked && question.unconfirmed ? 1 : 0;
        sum.passages += question.passages;
        sum.recall += question.recall;
        sum.precision += question.precision;
        sum.iou += question.iou;
        sum.precisionOmega += question.precisionOmega;
        sum.intact += static_cast<double>(question.whole);
    }
    const auto divide = [](double& total, std::size_t count) {
        total /= static_cast<double>(std::max<std::size_t>(count, 1));
    };
    for (double* total : {&sum.recall, &sum.precision, &sum.iou})
        divide(*total, sum.asked);
    divide(sum.precisionOmega, scored);
    divide(sum.intact, sum.passages);
    return sum;
}

std::string describeUnconfirmed(const Scores& scores) {
    if (scores.unconfirmed == 0)
        return {};
    return fmt::format("{} of the {} {} model-labelled evidence that nobody has confirmed.",
                       grouped(scores.unconfirmed), counted(scores.asked, "question"),
                       scores.unconfirmed == 1 ? "has" : "have");
}

std::string percent(double share) {
    return fmt::format("{:.1f}%", 100 * share);
}

std::vector<Span> united(std::vector<Span> ranges) {
    std::sort(ranges.begin(), ranges.end());
    std::vector<Span> apart;
    for (const Span range : ranges) {
        if (!apart.empty() && range.start <= apart.back().end)
            apart.back().end = std::max(apart.back().end, range.end);
        else if (!range.empty())
            apart.push_back(range);
    }
    return apart;
}

std::size_t totalLength(const std::vector<Span>& ranges) {
    std::size_t total = 0;
    for (const Span range : ranges)
        total += range.size();
    return total;
}

std::size_t sharedLength(const std::vector<Span>& a, const std::vector<Span>& b) {
    std::size_t total = 0;
    for (auto x = a.begin(), y = b.begin(); x != a.end() && y != b.end(); ++(x->end < y->end ? x : y))
        if (x->intersects(*y))
            total += std::min(x->end, y->end) - std::max(x->start, y->start);
    return total;
}

} // namespace chunkscope
