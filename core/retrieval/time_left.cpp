#include "core/retrieval/time_left.h"

#include <chrono>
#include <cmath>
#include <deque>
#include <memory>
#include <mutex>

namespace chunkscope {

namespace {

using Clock = std::chrono::steady_clock;

/// The pace is taken over at least the first of these, and about the second at most.
constexpr std::chrono::seconds shortestStretch{2};
constexpr std::chrono::seconds longestStretch{15};

struct Pace {
    std::mutex mutex;
    /// The share that was done at each time, about a second apart.
    std::deque<std::pair<Clock::time_point, double>> marks;
};

} // namespace

std::string describeTimeLeft(double seconds) {
    const auto steps = [&](double step) { return std::max(1L, std::lround(seconds / step)); };
    if (seconds < 55)
        return "about " + std::to_string(5 * steps(5)) + " s left";
    return seconds < 5400 ? "about " + std::to_string(steps(60)) + " min left"
                          : "about " + std::to_string(steps(3600)) + " hours left";
}

Work withTimeLeft(const Work& work) {
    if (!work.progress)
        return work;
    return {work.stop,
            [progress = work.progress, pace = std::make_shared<Pace>()](std::string_view activity, double done) {
                const std::lock_guard lock(pace->mutex);
                const Clock::time_point now = Clock::now();
                auto& marks = pace->marks;
                if (marks.empty() || now - marks.back().first >= std::chrono::seconds(1))
                    marks.emplace_back(now, done);
                while (marks.size() > 2 && now - marks[1].first > longestStretch)
                    marks.pop_front();
                const std::chrono::duration<double> took = now - marks.front().first;
                const double gained = done - marks.front().second;
                if (took < shortestStretch || gained <= 0)
                    return progress(activity, done);
                progress(std::string(activity) + ", " + describeTimeLeft(took.count() * (1 - done) / gained), done);
            }};
}

} // namespace chunkscope
