#include "core/clean/edit_list.h"

#include <algorithm>

namespace chunkscope {

AppliedEdit EditList::operator[](std::size_t index) const {
    const Entry& entry = entries_[index];
    const Kind& kind = kinds_[entry.kind];
    return {{entry.start, entry.start + entry.size}, kind.replacement, kind.rule, kind.reason};
}

std::size_t EditList::firstFrom(std::size_t offset) const {
    const auto first = std::partition_point(entries_.begin(), entries_.end(),
                                            [&](const Entry& entry) { return entry.start < offset; });
    return static_cast<std::size_t>(first - entries_.begin());
}

void EditList::append(const AppliedEdit& edit) {
    const std::size_t hash = std::hash<std::string_view>()(edit.replacement) + edit.reason.size();
    std::uint32_t& recent = recentKinds_[hash % recentKinds_.size()];
    const Kind* kind = recent > 0 ? &kinds_[recent - 1] : nullptr;
    if (kind == nullptr || kind->replacement != edit.replacement || kind->reason.data() != edit.reason.data() ||
        kind->rule != edit.rule) {
        kinds_.push_back({std::string(edit.replacement), edit.reason, edit.rule});
        recent = static_cast<std::uint32_t>(kinds_.size());
    }
    entries_.push_back({edit.source.start, static_cast<std::uint32_t>(edit.source.size()), recent - 1});
    ++counts_.at(static_cast<std::size_t>(edit.rule));
}

void EditList::merge(EditList later, const OffsetMap& map) {
    for (Entry& entry : later.entries_) {
        const Span source = map.toSource({entry.start, entry.start + entry.size});
        entry = {source.start, static_cast<std::uint32_t>(source.size()),
                 entry.kind + static_cast<std::uint32_t>(kinds_.size())};
    }
    kinds_.insert(kinds_.end(), std::move_iterator(later.kinds_.begin()), std::move_iterator(later.kinds_.end()));
    for (std::size_t rule = 0; rule < counts_.size(); ++rule)
        counts_[rule] += later.counts_[rule];
    if (entries_.empty()) {
        entries_ = std::move(later.entries_);
        return;
    }
    // With insert(), GCC 14 warns of an overflow that cannot happen.
    const auto earlier = std::ssize(entries_);
    entries_.resize(entries_.size() + later.entries_.size());
    const auto middle = entries_.begin() + earlier;
    std::ranges::copy(later.entries_, middle);
    std::inplace_merge(entries_.begin(), middle, entries_.end(),
                       [](const Entry& a, const Entry& b) { return a.start < b.start; });
}

} // namespace chunkscope
