#include "core/clean/pass.h"
#include "core/clean/rules/mojibake/code_pages.h"
#include "core/clean/rules/mojibake/misreadings.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

/// A long line is judged in parts that reach about this far to each side of a suspect character.
constexpr std::size_t reach = 400;
/// How often a text can have been misread.
constexpr int mostLayers = 5;

constexpr bool isC1(char32_t c) {
    return c >= 0x80 && c < 0xA0;
}

/// The pages in which two neighbours could start a sequence.
CodePages::Set suspectPages(const CodePages& pages, char32_t first, char32_t second) {
    if (second == 0xFFFD || (second == ' ' && first == U'Ã'))
        return pages.leading(first);
    return pages.leading(first) & pages.continuing(second);
}

/// A line's characters as repaired so far, each with the offset of the first one that it came from.
struct Line {
    std::u32string points;
    std::vector<std::size_t> starts;
};

/// Undoes the page that explains most. Gives false if none explains anything.
bool peel(Line& line) {
    const CodePages& pages = CodePages::instance();
    CodePages::Set suspects = 0;
    for (std::size_t at = 1; at < line.points.size(); ++at)
        suspects |= suspectPages(pages, line.points[at - 1], line.points[at]);
    std::vector<Misreading> best;
    std::size_t mostExplained = 0;
    for (std::size_t page = 0; page < CodePages::count; ++page) {
        if ((suspects >> page & 1U) == 0)
            continue;
        std::vector<Misreading> found = findMisreadings(line.points, page);
        std::size_t explained = 0;
        for (const Misreading& misreading : found)
            explained += misreading.end - misreading.start;
        if (explained > mostExplained) {
            mostExplained = explained;
            best = std::move(found);
        }
    }
    if (best.empty())
        return false;
    Line repaired;
    auto next = best.begin();
    for (std::size_t at = 0; at < line.points.size();) {
        const bool misread = next != best.end() && next->start == at;
        repaired.points += misread ? next->meant : line.points[at];
        repaired.starts.push_back(line.starts[at]);
        at = misread ? (next++)->end : at + 1;
    }
    line = std::move(repaired);
    return true;
}

void repair(Pass& pass, Span span) {
    Line line;
    for (std::size_t at = span.start; at < span.end; at += decodeAt(pass.text, at).size) {
        line.points += decodeAt(pass.text, at).point;
        line.starts.push_back(at);
    }
    int layers = 0;
    while (layers < mostLayers && peel(line))
        ++layers;
    // C1 controls are Windows punctuation that was read as Latin-1. U+0085 by itself may be a true line end.
    const bool hasC1 =
        std::any_of(line.points.begin(), line.points.end(), [](char32_t c) { return isC1(c) && c != 0x85; });
    if (layers == 0 && !hasC1)
        return;
    line.starts.push_back(span.end);
    for (std::size_t at = 0; at < line.points.size(); ++at) {
        const char32_t c = line.points[at];
        std::string meant;
        appendUtf8(meant, isC1(c) ? CodePages::instance().western(c) : c);
        pass.propose({line.starts[at], line.starts[at + 1]}, meant, "Text that was read in the wrong encoding");
    }
}

/// The part of the line around an offset, not before `from`. It ends at ASCII, so that no sequence is cut in two.
Span partAround(std::string_view text, std::size_t at, std::size_t from) {
    Span part{at, at};
    while (part.start > from && text[part.start - 1] != '\n' && at - part.start < reach)
        --part.start;
    part.start = codePointStart(text, part.start);
    while (part.end < text.size() && text[part.end] != '\n' &&
           (part.end - at < reach || !isAsciiAlphanumeric(static_cast<unsigned char>(text[part.end]))))
        ++part.end;
    return part;
}

} // namespace

void mojibake(Pass& pass) {
    const std::string_view text = pass.text;
    const auto beyondAscii = [](std::uint8_t byte, std::uint8_t) { return byte >= 0x80; };
    std::size_t at = findBytes(text, 0, beyondAscii);
    if (at == text.size())
        return;
    const CodePages& pages = CodePages::instance();
    for (std::size_t judged = 0; at < text.size();) {
        const Decoded first = decodeAt(text, at);
        if (first.size == 1) {
            at = findBytes(text, at, beyondAscii);
        } else if (isC1(first.point) || suspectPages(pages, first.point, pointAt(text, at + first.size)) != 0) {
            pass.work.throwIfStopped();
            const Span part = partAround(text, at, judged);
            repair(pass, part);
            at = judged = part.end;
        } else {
            at += first.size;
        }
    }
}

} // namespace chunkscope::cleaning
