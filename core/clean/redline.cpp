#include "core/clean/redline.h"

#include <algorithm>

namespace chunkscope {

namespace {

using Mark = Redline::Mark;

/// The edits from `first` that touch each other. `removed` is still in the extracted text.
Mark runFrom(const EditList& edits, std::size_t first) {
    Mark mark{.removed = edits[first].source, .edits = {first, first}, .rule = edits[first].rule};
    std::size_t widest = 0;
    for (; mark.edits.end < edits.size(); ++mark.edits.end) {
        const AppliedEdit edit = edits[mark.edits.end];
        if (edit.source.start > mark.removed.end)
            break;
        mark.removed.end = std::max(mark.removed.end, edit.source.end);
        mark.rules = mark.rules.with(edit.rule);
        if (edit.source.size() > widest) {
            widest = edit.source.size();
            mark.rule = edit.rule;
        }
    }
    return mark;
}

/// Three spaces that became one are shown as two that went, unless nothing would be left to show.
void leaveOutSharedSpace(std::string_view before, Span& removed, std::string_view& replacement) {
    const auto isShared = [&](std::size_t at, char c) {
        return before[at] == c && (c == ' ' || c == '\n') && removed.size() + replacement.size() > 2;
    };
    for (; !removed.empty() && !replacement.empty() && isShared(removed.start, replacement.front()); ++removed.start)
        replacement.remove_prefix(1);
    for (; !removed.empty() && !replacement.empty() && isShared(removed.end - 1, replacement.back()); --removed.end)
        replacement.remove_suffix(1);
}

} // namespace

Redline::Redline(const Document& extracted, const Cleaned& cleaned, const Work& work) {
    const std::string_view before = extracted.text;
    const std::string_view after = cleaned.document.text;
    std::string& text = document_.text;
    text.reserve(std::max(before.size(), after.size()));
    std::size_t copied = 0;
    // What lies between two runs is the same in both texts. These are its starts.
    std::size_t keptBefore = 0;
    std::size_t keptAfter = 0;
    for (std::size_t first = 0; first < cleaned.edits.size(); first = marks_.back().edits.end) {
        work.throwIfStopped();
        Mark mark = runFrom(cleaned.edits, first);
        Span removed = mark.removed;
        const std::size_t start = keptAfter + (removed.start - keptBefore);
        keptBefore = removed.end;
        keptAfter =
            removed.end == before.size() ? after.size() : cleaned.map.fromSource({removed.end, removed.end + 1}).start;
        std::string_view replacement = Span{start, keptAfter}.of(after);
        leaveOutSharedSpace(before, removed, replacement);

        text += Span{copied, removed.end}.of(before);
        copied = removed.end;
        mark.source = removed.start;
        mark.removed = {text.size() - removed.size(), text.size()};
        text += replacement;
        mark.inserted = {mark.removed.end, text.size()};
        marks_.push_back(mark);
    }
    text += before.substr(copied);

    document_.blocks = extracted.blocks;
    for (Block& block : document_.blocks)
        block.span = {fromExtracted(block.span.start), fromExtracted(block.span.end)};
    for (const std::size_t start : extracted.pageStarts)
        document_.pageStarts.push_back(start == 0 ? 0 : fromExtracted(start));
}

std::span<const Mark> Redline::marksIn(Span span) const {
    const auto first = std::partition_point(marks_.begin(), marks_.end(),
                                            [&](const Mark& mark) { return mark.inserted.end <= span.start; });
    return {first,
            std::partition_point(first, marks_.end(), [&](const Mark& mark) { return mark.removed.start < span.end; })};
}

std::size_t Redline::toExtracted(std::size_t offset) const {
    const auto after = std::partition_point(marks_.begin(), marks_.end(),
                                            [&](const Mark& mark) { return mark.removed.end <= offset; });
    if (after == marks_.begin())
        return offset;
    const Mark& mark = after[-1];
    return mark.source + mark.removed.size() + (std::max(offset, mark.inserted.end) - mark.inserted.end);
}

std::size_t Redline::fromExtracted(std::size_t offset) const {
    const auto sourceEnd = [](const Mark& mark) { return mark.source + mark.removed.size(); };
    const auto after =
        std::partition_point(marks_.begin(), marks_.end(), [&](const Mark& mark) { return sourceEnd(mark) <= offset; });
    return after == marks_.begin() ? offset : after[-1].inserted.end + (offset - sourceEnd(after[-1]));
}

std::optional<std::size_t> Redline::next(std::size_t offset, std::optional<Rule> rule) const {
    return search(offset, rule, true);
}

std::optional<std::size_t> Redline::previous(std::size_t offset, std::optional<Rule> rule) const {
    return search(offset, rule, false);
}

std::optional<std::size_t> Redline::search(std::size_t offset, std::optional<Rule> rule, bool forward) const {
    const auto startsBefore = [&](const Mark& mark) { return mark.removed.start < offset; };
    const auto from =
        static_cast<std::size_t>(std::partition_point(marks_.begin(), marks_.end(), startsBefore) - marks_.begin());
    const std::size_t count = marks_.size();
    for (std::size_t step = 0; step < count; ++step) {
        const std::size_t index = (forward ? from + step : from + count - 1 - step) % count;
        if (!rule || marks_[index].rules.has(*rule))
            return index;
    }
    return std::nullopt;
}

} // namespace chunkscope
