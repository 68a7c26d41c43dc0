#include "core/clean/pass.h"
#include "core/clean/rules/mojibake/code_pages.h"
#include "core/clean/rules/mojibake/misreadings.h"
#include "core/clean/rules/mojibake/whole_words.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <array>
#include <optional>

namespace chunkscope::cleaning {

namespace {

/// A long line is judged in parts that reach about this far to each side of a suspect character.
constexpr std::size_t reach = 400;
/// How often a text can have been misread.
constexpr int mostLayers = 5;
/// A code page that explains so many lines of a document is believed in its doubtful lines too.
constexpr std::size_t linesForTrust = 3;
/// So many repaired lines are enough to know the document's code pages.
constexpr std::size_t linesSurveyed = 50;

constexpr bool isC1(char32_t c) {
    return c >= 0x80 && c < 0xA0;
}

/// The pages in which two neighbours could start a sequence. The rarer pages are tried on whole words only, so that the
/// start of a run beyond ASCII must give them away.
CodePages::Set suspectPages(const CodePages& pages, char32_t before, char32_t first, char32_t second) {
    const CodePages::Set leading = pages.leading(first) & (before < 0x80 ? ~0U : (1U << CodePages::usualCount) - 1);
    return second == 0xFFFD || (second == ' ' && first == U'Ã') ? leading : leading & pages.continuing(second);
}

/// A line's characters as repaired so far, each with the offset of the first one that it came from.
struct Line {
    std::u32string points;
    std::vector<std::size_t> starts;
};

std::size_t charactersIn(const std::vector<Sequence>& sequences) {
    std::size_t count = 0;
    for (const Sequence& sequence : sequences)
        count += sequence.end - sequence.start;
    return count;
}

/// Undoes the page that explains most, and gives it. Gives none if no page explains anything.
std::optional<std::size_t> peel(Line& line, CodePages::Set trusted) {
    const CodePages& pages = CodePages::instance();
    CodePages::Set suspects = 0;
    for (std::size_t at = 1; at < line.points.size(); ++at)
        suspects |= suspectPages(pages, at > 1 ? line.points[at - 2] : 0, line.points[at - 1], line.points[at]);
    Reading best;
    std::size_t bestPage = 0;
    for (std::size_t page = 0; page < CodePages::count; ++page) {
        if ((suspects >> page & 1U) == 0)
            continue;
        if (Reading reading = readWholeWords(line.points, page, (trusted >> page & 1U) != 0);
            std::pair(reading.isWholeLine, reading.gain) > std::pair(best.isWholeLine, best.gain)) {
            best = std::move(reading);
            bestPage = page;
        }
    }
    for (std::size_t page = 0; page < CodePages::usualCount && !best.isWholeLine; ++page) {
        if ((suspects >> page & 1U) == 0)
            continue;
        if (std::vector<Sequence> found = findMisreadings(line.points, page);
            charactersIn(found) > charactersIn(best.sequences)) {
            best.sequences = std::move(found);
            bestPage = page;
        }
    }
    if (best.sequences.empty())
        return std::nullopt;
    Line repaired;
    auto next = best.sequences.begin();
    for (std::size_t at = 0; at < line.points.size();) {
        const bool misread = next != best.sequences.end() && next->start == at;
        repaired.points += misread ? next->meant : line.points[at];
        repaired.starts.push_back(line.starts[at]);
        at = misread ? (next++)->end : at + 1;
    }
    line = std::move(repaired);
    return bestPage;
}

Line lineOf(std::string_view text, Span span) {
    Line line;
    for (std::size_t at = span.start; at < span.end; at += decodeAt(text, at).size) {
        line.points += decodeAt(text, at).point;
        line.starts.push_back(at);
    }
    return line;
}

bool hasC1(const Line& line) {
    // U+0085 by itself may be a true line end.
    return std::any_of(line.points.begin(), line.points.end(), [](char32_t c) { return isC1(c) && c != 0x85; });
}

void repair(Pass& pass, Span span, CodePages::Set trusted) {
    Line line = lineOf(pass.text, span);
    int layers = 0;
    while (layers < mostLayers && peel(line, layers == 0 ? trusted : 0))
        ++layers;
    // C1 controls are Windows punctuation that was read as Latin-1.
    if (layers == 0 && !hasC1(line))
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

/// The next part of a line from `from` on that may be misread; empty if there is none.
Span nextSuspect(std::string_view text, std::size_t from) {
    const auto beyondAscii = [](std::uint8_t byte, std::uint8_t) { return byte >= 0x80; };
    std::size_t at = findBytes(text, from, beyondAscii);
    if (at == text.size())
        return {};
    const CodePages& pages = CodePages::instance();
    for (char32_t before = 0; at < text.size();) {
        const Decoded first = decodeAt(text, at);
        if (first.size == 1)
            at = findBytes(text, at, beyondAscii);
        else if (isC1(first.point) || suspectPages(pages, before, first.point, pointAt(text, at + first.size)) != 0)
            return partAround(text, at, from);
        else
            at += first.size;
        before = first.point;
    }
    return {};
}

} // namespace

void mojibake(Pass& pass) {
    const std::string_view text = pass.text;
    std::array<std::size_t, CodePages::count> explained{};
    CodePages::Set trusted = 0;
    std::size_t broken = 0;
    for (Span part; broken < linesSurveyed && !(part = nextSuspect(text, part.end)).empty();) {
        pass.work.throwIfStopped();
        Line line = lineOf(text, part);
        const std::optional<std::size_t> page = peel(line, 0);
        broken += page || hasC1(line) ? 1 : 0;
        if (page && ++explained.at(*page) >= linesForTrust)
            trusted |= 1U << *page;
    }
    for (Span part; broken > 0 && !(part = nextSuspect(text, part.end)).empty();) {
        pass.work.throwIfStopped();
        repair(pass, part, trusted);
    }
}

} // namespace chunkscope::cleaning
