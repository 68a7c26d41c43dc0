#include "core/base/utf8.h"
#include "core/chunk/outline.h"
#include "core/text/lines.h"

#include <algorithm>
#include <utility>

// The part of an Outline that knows the definitions of code and the records of JSON.
namespace chunkscope {

namespace {

/// A fenced block with fewer lines and bytes than these is an example, which is read as a whole.
constexpr std::size_t longBlockLines = 20;
constexpr std::size_t longBlockBytes = 1500;

/// The code between a block's fences, and the language that the first one names.
std::pair<Span, std::string_view> fencedCode(std::string_view text, Span block) {
    const std::string_view whole = block.of(text);
    const std::size_t marks = whole.find_first_not_of(whole.starts_with('~') ? '~' : '`');
    const std::size_t firstLineEnd = whole.find('\n');
    if (marks < 3 || firstLineEnd == std::string_view::npos ||
        (whole.size() < longBlockBytes && countLineEnds(whole) < longBlockLines))
        return {};
    const std::string_view info = trimmed(whole.substr(marks, firstLineEnd - marks));
    const std::size_t end = whole.ends_with(whole.substr(0, marks)) ? whole.rfind('\n') : whole.size();
    return {{block.start + firstLineEnd, block.start + end}, info.substr(0, info.find_first_of(" ,{:"))};
}

} // namespace

std::vector<std::pair<std::size_t, CodeJoint>> Outline::parseCode(const Work& work) {
    std::vector<std::pair<std::size_t, CodeJoint>> joints;
    std::vector<Span> sentences;
    auto copied = sentences_.begin();
    const bool fenced = document_.codeLanguage.empty();
    for (const Block& block : document_.blocks) {
        if (block.kind != BlockKind::Code)
            continue;
        const auto [code, language] = fenced ? fencedCode(document_.text, block.span)
                                             : std::pair(block.span, std::string_view(document_.codeLanguage));
        CodeStructure found = findCodeStructure(document_.text, code, language, work);
        const auto first = std::ranges::lower_bound(copied, sentences_.end(), code.start, {}, &Span::start);
        const auto last = std::ranges::lower_bound(first, sentences_.end(), code.end, {}, &Span::start);
        // Cleaning can join a block to its neighbour in the middle of a grapheme, and then its lines are not its own.
        if (found.lines.empty() || first == last || first->start != found.lines.front().start ||
            last[-1].end != found.lines.back().end)
            continue;
        sentences.insert(sentences.end(), copied, first);
        copied = last;
        revisions_.structure = true;
        revisions_.boundaries |= found.lines.size() != static_cast<std::size_t>(last - first);

        const std::size_t offset = sentences.size();
        found.joints.front() = CodeJoint::Bound;
        for (std::size_t line = 0; line < found.joints.size(); ++line)
            joints.emplace_back(offset + line, found.joints[line]);
        sentences.insert(sentences.end(), found.lines.begin(), found.lines.end());
        for (CodeUnit& unit : found.units)
            units_.push_back({{{offset + unit.lines.start, offset + unit.lines.end},
                               std::move(unit.signature),
                               offset + unit.firstInside}});
    }
    if (!joints.empty()) {
        sentences.insert(sentences.end(), copied, sentences_.end());
        sentences_ = std::move(sentences);
    }
    return joints;
}

void Outline::nestUnits() {
    std::uint32_t innermost = none;
    std::uint32_t next = 0;
    for (std::size_t line = 0; line < places_.size() && !units_.empty(); ++line) {
        while (innermost != none && !units_[innermost].lines.contains(line))
            innermost = units_[innermost].parent;
        for (; next < units_.size() && units_[next].lines.start == line; ++next)
            units_[next].parent = std::exchange(innermost, next);
        std::uint32_t scope = innermost;
        while (scope != none && (units_[scope].signature.empty() || line < units_[scope].firstInside))
            scope = units_[scope].parent;
        places_[line].scope = scope;
    }
}

std::span<const Outline::Unit> Outline::unitsFrom(std::size_t line) const {
    return std::ranges::equal_range(units_, line, {}, [](const Unit& unit) { return unit.lines.start; });
}

SentenceRange Outline::wholeAround(std::size_t sentence) const {
    // The last unit that starts before the line either holds it, or lies inside all those that do.
    const auto after =
        std::ranges::lower_bound(units_, sentence, {}, [](const Unit& unit) { return unit.lines.start; });
    std::uint32_t unit = after == units_.begin() ? none : static_cast<std::uint32_t>(after - units_.begin() - 1);
    while (unit != none && !units_[unit].lines.contains(sentence))
        unit = units_[unit].parent;
    return unit == none ? blockAround(sentence) : units_[unit].lines;
}

} // namespace chunkscope
