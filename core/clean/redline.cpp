#include "core/clean/redline.h"

#include "core/base/utf8.h"
#include "core/text/letters.h"

#include <algorithm>

namespace chunkscope {

namespace {

using Mark = Redline::Mark;

constexpr std::string_view arrow = "→";
/// In bytes. Separates the rest of a word, which is worth repeating beside a replacement, from a run without spaces.
constexpr std::size_t longestWordPart = 40;

/// The edits from `first` that touch each other. `removed` is in the extracted text.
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
void leaveOutSharedSpace(Mark& mark, std::string_view before, std::string_view after) {
    Span& removed = mark.removed;
    Span& inserted = mark.inserted;
    const auto isShared = [&](std::size_t old, std::size_t now) {
        return !removed.empty() && !inserted.empty() && before[old] == after[now] &&
               (before[old] == ' ' || before[old] == '\n') && removed.size() + inserted.size() > 2;
    };
    for (; isShared(removed.start, inserted.start); ++removed.start)
        ++inserted.start;
    for (; isShared(removed.end - 1, inserted.end - 1); --removed.end)
        --inserted.end;
}

/// The marks with `removed` in the extracted text and `inserted` in the cleaned one.
std::vector<Mark> runsOf(std::string_view before, const Cleaned& cleaned, const Work& work) {
    const std::string_view after = cleaned.document.text;
    std::vector<Mark> marks;
    // What lies between two runs is the same in both texts. These are its starts.
    std::size_t keptBefore = 0;
    std::size_t keptAfter = 0;
    for (std::size_t first = 0; first < cleaned.edits.size(); first = marks.back().edits.end) {
        work.throwIfStopped();
        Mark& mark = marks.emplace_back(runFrom(cleaned.edits, first));
        mark.inserted.start = keptAfter + (mark.removed.start - keptBefore);
        keptBefore = mark.removed.end;
        mark.inserted.end = keptAfter =
            keptBefore == before.size() ? after.size() : cleaned.map.fromSource({keptBefore, keptBefore + 1}).start;
        leaveOutSharedSpace(mark, before, after);
    }
    return marks;
}

/// Whether the mark has something to read on both sides, unlike a removal or a change of white space.
bool replacesInk(const Mark& mark, std::string_view before, std::string_view after) {
    return !trimmed(mark.removed.of(before)).empty() && !trimmed(mark.inserted.of(after)).empty();
}

/// The bytes of a word with which the text begins, or ends.
std::size_t wordPart(std::string_view text, bool atStart) {
    std::size_t bytes = 0;
    while (bytes < text.size() && bytes <= longestWordPart) {
        const auto [point, size] = atStart ? decodeAt(text, bytes) : decodeBefore(text, text.size() - bytes);
        if (!isAlphanumeric(point) || isUnspaced(point))
            break;
        bytes += size;
    }
    return bytes > longestWordPart ? 0 : bytes;
}

/// Widens each replacement to its word, as far as no other mark is in the way, and joins those of one word.
void widenToWords(std::vector<Mark>& marks, std::string_view before, std::string_view after) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        Mark mark = marks[i];
        Mark* last = kept > 0 ? &marks[kept - 1] : nullptr;
        if (replacesInk(mark, before, after)) {
            const std::size_t from = last != nullptr ? last->removed.end : 0;
            const std::size_t to = i + 1 < marks.size() ? marks[i + 1].removed.start : before.size();
            const std::size_t left = wordPart(Span{from, mark.removed.start}.of(before), false);
            const std::size_t right = wordPart(Span{mark.removed.end, to}.of(before), true);
            for (Span* span : {&mark.removed, &mark.inserted})
                *span = {span->start - left, span->end + right};
            if (last != nullptr && from == mark.removed.start && replacesInk(*last, before, after)) {
                last->removed.end = mark.removed.end;
                last->inserted.end = mark.inserted.end;
                last->edits.end = mark.edits.end;
                for (const RuleInfo& info : allRules())
                    if (mark.rules.has(info.rule))
                        last->rules = last->rules.with(info.rule);
                continue;
            }
        }
        marks[kept++] = mark;
    }
    marks.resize(kept);
}

} // namespace

Span Redline::Mark::in(Text text) const {
    return text == Text::Extracted ? Span{source, source + removed.size()}
           : text == Text::Cleaned ? Span{target, target + inserted.size()}
                                   : Span{removed.start, inserted.end};
}

Redline::Redline(const Document& extracted, const Cleaned& cleaned, const Work& work)
    : marks_(runsOf(extracted.text, cleaned, work)) {
    const std::string_view before = extracted.text;
    const std::string_view after = cleaned.document.text;
    widenToWords(marks_, before, after);
    std::string& text = document_.text;
    text.reserve(std::max(before.size(), after.size()));
    std::size_t copied = 0;
    for (Mark& mark : marks_) {
        work.throwIfStopped();
        const bool pointsOn = replacesInk(mark, before, after);
        text += Span{copied, mark.removed.end}.of(before);
        copied = mark.removed.end;
        mark.source = mark.removed.start;
        mark.target = mark.inserted.start;
        mark.removed = {text.size() - mark.removed.size(), text.size()};
        text += pointsOn ? arrow : "";
        text += mark.inserted.of(after);
        mark.inserted = {text.size() - mark.inserted.size(), text.size()};
    }
    text += before.substr(copied);

    const auto marked = [this](std::size_t offset) { return convert(offset, Text::Extracted, Text::Marked); };
    document_.blocks = extracted.blocks;
    for (Block& block : document_.blocks)
        block.span = {marked(block.span.start), marked(block.span.end)};
    for (const std::size_t start : extracted.pageStarts)
        document_.pageStarts.push_back(start == 0 ? 0 : marked(start));
}

std::vector<Mark>::const_iterator Redline::markFrom(std::size_t offset, Text text) const {
    return std::ranges::partition_point(marks_, [&](const Mark& mark) { return mark.in(text).end <= offset; });
}

std::span<const Mark> Redline::marksIn(Span span, Text text) const {
    const auto first = span.start == 0 ? marks_.begin() : markFrom(span.start - 1, text);
    return {first, std::partition_point(first, marks_.end(),
                                        [&](const Mark& mark) { return mark.in(text).start <= span.end; })};
}

std::size_t Redline::convert(std::size_t offset, Text from, Text to) const {
    const auto mark = markFrom(offset, from);
    if (mark == marks_.end() || offset < mark->in(from).start)
        return mark == marks_.begin() ? offset : mark[-1].in(to).end + (offset - mark[-1].in(from).end);
    // The marked text shares the mark's removal with the extracted text, and its insertion with the cleaned one.
    const Text other = from == Text::Marked ? to : from;
    const Span shared = other == Text::Extracted ? mark->removed
                        : other == Text::Cleaned ? mark->inserted
                                                 : mark->in(other);
    const std::size_t marked = from == Text::Marked ? offset : shared.start + (offset - mark->in(from).start);
    if (to == Text::Marked)
        return marked;
    return mark->in(to).start + (to == other && shared.contains(marked) ? marked - shared.start : 0);
}

std::optional<std::size_t> Redline::firstKept(Span span, Text text) const {
    std::size_t offset = span.start;
    for (auto mark = markFrom(offset, text);
         offset < span.end && mark != marks_.end() && mark->in(text).start <= offset; ++mark)
        offset = mark->in(text).end;
    return offset < span.end ? std::optional(offset) : std::nullopt;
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
