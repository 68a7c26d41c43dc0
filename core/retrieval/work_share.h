#pragma once

#include "core/base/work.h"

#include <string>

namespace chunkscope {

/// A step of longer work, which fills the progress from `from` to `to` under one activity. `work` must outlive it.
inline Work shareOf(const Work& work, std::string activity, double from, double to) {
    return {work.stop, [&work, activity = std::move(activity), from, to](std::string_view, double done) {
                if (work.progress)
                    work.progress(activity, from + (to - from) * done);
            }};
}

/// The same for item `index` of `count` equal ones.
inline Work shareOfItem(const Work& work, std::string activity, std::size_t index, std::size_t count) {
    const auto all = static_cast<double>(count);
    return shareOf(work, std::move(activity), static_cast<double>(index) / all, static_cast<double>(index + 1) / all);
}

} // namespace chunkscope
