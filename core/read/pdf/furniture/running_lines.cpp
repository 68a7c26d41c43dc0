#include "core/base/utf8.h"
#include "core/read/pdf/furniture/edge_rows.h"
#include "core/read/pdf/furniture/furniture.h"
#include "core/read/pdf/page/text_shape.h"

#include <array>
#include <set>

namespace chunkscope::pdf {

namespace {

/// A line is running if it is on this share of all pages, or of the odd or the even ones.
constexpr float runningShare = 0.6F;
/// A chapter's own header is on at least this many pages.
constexpr std::size_t chapterPages = 3;
/// Rows this near, in points, have the same place on their pages.
constexpr float samePlace = 4;
constexpr float samePlaceInScans = 20;
/// The half of a header that stays the same has at least this many bytes of letters.
constexpr std::size_t shortestHalf = 4;

class Repetition {
public:
    explicit Repetition(const std::vector<Sheet>& sheets) : sheets_(sheets) {
        std::set<std::uint32_t> pages;
        for (const Sheet& sheet : sheets)
            if (pages.insert(sheet.page).second)
                ++pages_[sheet.page % 2];
    }

    /// Calls `use` for each set of candidates that have the same place on their pages.
    template <class Use>
    void forEachPlace(EdgeRows group, const Use& use) const {
        std::sort(group.begin(), group.end(), [](const EdgeRow* a, const EdgeRow* b) {
            return a->atTop != b->atTop ? a->atTop : a->depth < b->depth;
        });
        for (auto start = group.begin(); start != group.end();) {
            const EdgeRow& first = **start;
            const float reach = 2 * (sheets_[first.sheet].recognized ? samePlaceInScans : samePlace);
            auto end = start + 1;
            while (end != group.end() && (*end)->atTop == first.atTop && (*end)->depth - first.depth < reach &&
                   (*end)->depth - end[-1]->depth < reach / 2)
                ++end;
            use(EdgeRows(start, end));
            start = end;
        }
    }

    bool onMostPages(const EdgeRows& group) const {
        std::set<std::uint32_t> pages;
        std::array<std::size_t, 2> found{};
        for (const EdgeRow* candidate : group)
            if (const std::uint32_t page = candidate->page; pages.insert(page).second)
                ++found[page % 2];
        const auto enough = [](std::size_t some, std::size_t all) {
            return some >= 2 && static_cast<float>(some) >= runningShare * static_cast<float>(all) - 0.01F;
        };
        return enough(pages.size(), pages_[0] + pages_[1]) || enough(found[0], pages_[0]) ||
               enough(found[1], pages_[1]);
    }

private:
    const std::vector<Sheet>& sheets_;
    std::array<std::size_t, 2> pages_{};
};

/// The parts of a row that gaps, bars or dashes set apart, each with its letters only. Parts without any are left out.
std::vector<std::string> partsOf(const EdgeRow& edge) {
    std::vector<std::string> parts;
    for (const Line* line : edge.row) {
        parts.emplace_back();
        for (const Word& word : line->words) {
            if (countCodePoints(word.text) == 1 && isOneOf(firstOf(word.text), U"|/-–—•·›»>"))
                parts.emplace_back();
            else if (countLetters(word.text) > 0)
                parts.back() += folded(word.text);
        }
    }
    std::erase(parts, "");
    return parts;
}

bool hasLongFigure(const EdgeRow& edge) {
    const auto isLongFigure = [](const Word& word) { return isNumeric(word.text) && folded(word.text).size() > 3; };
    return std::any_of(edge.row.begin(), edge.row.end(), [&](const Line* line) {
        return std::any_of(line->words.begin(), line->words.end(), isLongFigure);
    });
}

/// Whether the text is also a line in the body of its page, or of one of the pages before.
bool namesSubject(const std::string& part, const EdgeRow& edge, const std::vector<Sheet>& sheets) {
    constexpr std::size_t pagesBack = 3;
    for (std::size_t i = edge.sheet - std::min(edge.sheet, pagesBack); i <= edge.sheet; ++i)
        for (const Line& line : sheets[i].lines)
            if (line.words.size() < 12 && std::find(edge.row.begin(), edge.row.end(), &line) == edge.row.end() &&
                folded(line.text()).ends_with(part))
                return true;
    return false;
}

/// "Tool Reference | Bandsaw": one half stays and the other names the page's subject. A form's label with its value
/// looks the same, so the type must be small or the subject be found in the body.
void markHalfRunning(std::vector<EdgeRow>& rows, const std::vector<Sheet>& sheets, const Repetition& repetition) {
    std::map<std::pair<bool, std::string>, EdgeRows> byHalf;
    for (EdgeRow& edge : rows) {
        if (edge.running || !edge.inMargin() || !edge.isClear() || edge.large || hasLongFigure(edge) ||
            edge.text.find(':') != std::string::npos)
            continue;
        const std::vector<std::string> parts = partsOf(edge);
        for (const bool isFirst : {true, false})
            if (parts.size() > 1 && (isFirst ? parts.front() : parts.back()).size() >= shortestHalf)
                byHalf[{isFirst, isFirst ? parts.front() : parts.back()}].push_back(&edge);
    }
    for (const auto& [half, alike] : byHalf) {
        const bool firstStays = half.first;
        repetition.forEachPlace(alike, [&](const EdgeRows& group) {
            if (group.size() < chapterPages || !repetition.onMostPages(group))
                return;
            const auto plausible = std::count_if(group.begin(), group.end(), [&](const EdgeRow* edge) {
                return edge->small ||
                       namesSubject(firstStays ? partsOf(*edge).back() : partsOf(*edge).front(), *edge, sheets);
            });
            for (EdgeRow* edge : group)
                edge->running = edge->running || 2 * static_cast<std::size_t>(plausible) > group.size();
        });
    }
}

void markRunning(std::vector<EdgeRow>& candidates, const std::vector<Sheet>& sheets) {
    const Repetition repetition(sheets);
    std::map<std::string_view, EdgeRows> byPattern;
    std::map<long, EdgeRows> byPageOffset;
    EdgeRows numbered;
    EdgeRows artifacts;
    for (EdgeRow& candidate : candidates) {
        if (looksLikeNumberedHeader(candidate))
            numbered.push_back(&candidate);
        if (candidate.isArtifact && !statesFigure(candidate))
            artifacts.push_back(&candidate);
        if (candidate.inMargin() || candidate.small || candidate.pattern.empty())
            byPattern[candidate.pattern].push_back(&candidate);
        if (!candidate.large)
            for (const long number : candidate.outerNumbers)
                byPageOffset[number - static_cast<long>(candidate.page)].push_back(&candidate);
        const long page = static_cast<long>(candidate.page) + 1;
        candidate.running =
            candidate.running || (candidate.atTop && page > 1 && looksLikeNumberedHeader(candidate) &&
                                  std::count(candidate.outerNumbers.begin(), candidate.outerNumbers.end(), page) > 0);
    }
    // Lines that recur, or count the pages, within a chapter only. They run if their place is in use on most pages.
    EdgeRows recurring;
    const auto weigh = [&](const EdgeRows& group) {
        const bool running = repetition.onMostPages(group);
        for (EdgeRow* candidate : group) {
            candidate->running = candidate->running || running;
            if (running || (group.size() >= chapterPages && !candidate->large))
                recurring.push_back(candidate);
        }
    };
    for (const auto& [pattern, alike] : byPattern) {
        repetition.forEachPlace(alike, [&](const EdgeRows& group) {
            weigh(group);
            markOwnFigures(group);
        });
    }
    for (const auto& [offset, group] : byPageOffset)
        repetition.forEachPlace(group, weigh);
    // The header of a chapter that has only a page or two.
    repetition.forEachPlace(numbered, [&](const EdgeRows& group) {
        if (group.size() >= chapterPages)
            recurring.insert(recurring.end(), group.begin(), group.end());
    });
    repetition.forEachPlace(recurring, [&](const EdgeRows& group) {
        if (repetition.onMostPages(group))
            for (EdgeRow* candidate : group)
                candidate->running = true;
    });
    // An artifact that has its place to itself may be a letterhead, which alone says who wrote the letter.
    repetition.forEachPlace(artifacts, [&](const EdgeRows& group) {
        for (EdgeRow* candidate : group)
            candidate->running = candidate->running || group.size() >= chapterPages;
    });
    markHalfRunning(candidates, sheets, repetition);
}

} // namespace

void separateRunningLines(std::vector<Sheet>& sheets, const BodyType& body) {
    std::vector<EdgeRow> candidates = edgeRowsOf(sheets, body);
    std::vector<std::span<EdgeRow>> edges;
    for (auto first = candidates.begin(); first != candidates.end();) {
        const auto end = std::find_if(first, candidates.end(), [&](const EdgeRow& candidate) {
            return candidate.sheet != first->sheet || candidate.atTop != first->atTop;
        });
        markSelfEvident(edges.emplace_back(first, end), sheets.back().page + 1);
        first = end;
    }
    markRunning(candidates, sheets);

    std::vector<std::vector<bool>> taken;
    taken.reserve(sheets.size());
    for (const Sheet& sheet : sheets)
        taken.emplace_back(sheet.lines.size());
    for (const std::span<EdgeRow> edge : edges) {
        // Furniture reaches from the edge to the innermost running row that stands clear of the body.
        std::size_t count = 0;
        for (std::size_t i = 0; i < edge.size() && (edge[i].running || (i == 0 && edge[i].inMargin() && edge[i].small));
             ++i)
            if (edge[i].running && (edge[i].isClear() || isPageNumber(edge[i])))
                count = i + 1;
        for (const EdgeRow& candidate : edge.first(count)) {
            if (!candidate.running || candidate.hasOwnFigure)
                continue;
            Sheet& sheet = sheets[candidate.sheet];
            std::vector<Line> row;
            for (const Line* line : candidate.row) {
                taken[candidate.sheet][static_cast<std::size_t>(line - sheet.lines.data())] = true;
                row.push_back(*line);
            }
            std::vector<Line>& furniture = candidate.atTop ? sheet.headers : sheet.footers;
            furniture.insert(candidate.atTop ? furniture.end() : furniture.begin(), joinedRow(std::move(row)));
        }
    }
    for (std::size_t i = 0; i < sheets.size(); ++i)
        removeLines(sheets[i].lines, taken[i]);
}

} // namespace chunkscope::pdf
