#include "core/base/utf8.h"
#include "core/read/pdf/furniture/furniture.h"
#include "core/read/pdf/layout/text_shape.h"

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <set>

namespace chunkscope::pdf {

namespace {

/// The share of the page's height, at each end, that is margin in any layout.
constexpr float margin = 0.12F;
/// Books and TeX's classes have wider ones. There a line needs more than repetition.
constexpr float wideMargin = 0.2F;
/// A line is running if it is on this share of all pages, or of the odd or the even ones.
constexpr float runningShare = 0.6F;
/// A chapter's own header is on at least this many pages.
constexpr std::size_t chapterPages = 3;
constexpr std::size_t mostRows = 4;
/// The white space between furniture and the body, in ems of the body. The lines of a paragraph have less.
constexpr float clearance = 0.6F;
/// Type this much larger than the body's is a heading if its number changes: "Chapter 3", "Question 4".
constexpr float headingSize = 1.15F;
/// Such a heading has fewer letters than this. A journal's header may be as large, but is longer.
constexpr std::size_t longHeader = 25;
/// Rows this near, in points, have the same place on their pages.
constexpr float samePlace = 4;
constexpr float samePlaceInScans = 20;

struct Candidate {
    std::size_t sheet = 0;
    Row row;
    bool atTop = false;
    float depth = 0; ///< from the page's edge to the baseline
    bool inMargin = false;
    bool clear = false; ///< white space parts it from the next row inwards
    bool large = false;
    bool small = false;
    std::string pattern; ///< the text without its numbers
    std::vector<long> outerNumbers;
    bool running = false;
};

bool isRoman(std::string_view word) {
    constexpr std::size_t longest = 7;
    return word.size() <= longest && (word.find_first_not_of("ivxl") == std::string_view::npos ||
                                      word.find_first_not_of("IVX") == std::string_view::npos);
}

void describe(Candidate& candidate, const BodyType& body) {
    float size = 0;
    for (const Line* line : candidate.row) {
        size = std::max(size, line->size);
        for (const Word& word : line->words) {
            long number = 0;
            const char* end = word.text.data() + word.text.size();
            if (word.text.size() < 8 && std::from_chars(word.text.data(), end, number).ptr == end &&
                (&word == &line->words.front() || &word == &line->words.back()))
                candidate.outerNumbers.push_back(number);
            if (!isRoman(word.text))
                candidate.pattern += word.text;
        }
    }
    const std::size_t length = countLetters(candidate.pattern);
    candidate.large = size > headingSize * body.size() && length > 0 && length < longHeader;
    candidate.small = size < 0.95F * body.size();
    std::string letters;
    for (std::size_t at = 0; at < candidate.pattern.size();) {
        const Decoded next = decodeAt(candidate.pattern, at);
        if (isLetter(next.point))
            appendUtf8(letters, next.point);
        at += next.size;
    }
    candidate.pattern = folded(candidate.large ? candidate.pattern : letters);
}

/// A table's repeated header, or its last row, is in the margin as well.
bool belongsToTable(const Row& row, const Row& inner, const Sheet& sheet) {
    const Box box = boxOf(row);
    const Box next = boxOf(inner);
    if (row.size() >= 3 && inner.size() >= 3 && -box.overlapY(next) < 1.5F * box.height())
        return true;
    return std::any_of(sheet.uprightRules.begin(), sheet.uprightRules.end(), [&](const Rule& rule) {
        return rule.at > box.left && rule.at < box.right && rule.covers(box.midY()) &&
               rule.length() > wideMargin * sheet.bounds.height();
    });
}

/// Appends the rows at one end of the sheet, from the edge inwards.
void addCandidates(std::vector<Candidate>& all, const std::vector<Row>& rows, const Sheet& sheet, std::size_t index,
                   bool atTop, const BodyType& body) {
    const auto rowAt = [&](std::size_t i) -> const Row& { return rows[atTop ? i : rows.size() - 1 - i]; };
    for (std::size_t i = 0; i < std::min(rows.size(), mostRows); ++i) {
        const Row& row = rowAt(i);
        const Box box = boxOf(row);
        const float depth = atTop ? box.midY() - sheet.bounds.top : sheet.bounds.bottom - box.midY();
        const bool last = i + 1 == rows.size();
        if (depth > wideMargin * sheet.bounds.height() || (!last && belongsToTable(row, rowAt(i + 1), sheet)))
            return;
        const float size = std::min(body.size(), row.front()->size);
        all.push_back({index, row, atTop, depth, depth < margin * sheet.bounds.height(),
                       last || -box.overlapY(boxOf(rowAt(i + 1))) > clearance * size});
        describe(all.back(), body);
    }
}

class Judge {
public:
    explicit Judge(const std::vector<Sheet>& sheets) : sheets_(sheets) {
        std::set<std::uint32_t> pages;
        for (const Sheet& sheet : sheets)
            if (pages.insert(sheet.page).second)
                ++pages_[sheet.page % 2];
    }

    using Group = std::vector<Candidate*>;

    /// Calls `use` for each set of candidates that have the same place on their pages.
    template <class Use>
    void forEachPlace(Group group, const Use& use) const {
        std::sort(group.begin(), group.end(), [](const Candidate* a, const Candidate* b) {
            return a->atTop != b->atTop ? a->atTop : a->depth < b->depth;
        });
        for (auto start = group.begin(); start != group.end();) {
            const Candidate& first = **start;
            const float reach = 2 * (sheets_[first.sheet].recognized ? samePlaceInScans : samePlace);
            auto end = start + 1;
            while (end != group.end() && (*end)->atTop == first.atTop && (*end)->depth - first.depth < reach &&
                   (*end)->depth - end[-1]->depth < reach / 2)
                ++end;
            use(Group(start, end));
            start = end;
        }
    }

    bool onMostPages(const Group& group) const {
        std::set<std::uint32_t> pages;
        std::array<std::size_t, 2> found{};
        for (const Candidate* candidate : group)
            if (const std::uint32_t page = sheets_[candidate->sheet].page; pages.insert(page).second)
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

/// "7", "- 7 -", "vii", "Page 7 of 9"
bool isPageNumber(const Candidate& candidate) {
    constexpr std::array<std::string_view, 8> labels{"", "page", "pageof", "p", "seite", "seitevon", "página", "第页"};
    if (candidate.row.size() != 1 || std::find(labels.begin(), labels.end(), candidate.pattern) == labels.end())
        return false;
    const Line& line = *candidate.row.front();
    const std::string text = line.text();
    return line.box.width() < 8 * line.size && !folded(text).empty() &&
           (!candidate.pattern.empty() ||
            (folded(text).size() <= 4 && text.find_first_of(".,%$(") == std::string::npos) || isRoman(text));
}

/// "12      Tools and their care": small type and a number that stands apart at one end, clear of the body.
bool looksLikeNumberedHeader(const Candidate& candidate) {
    const auto isNumber = [](const Line* line) { return line->words.size() == 1 && isNumeric(line->text()); };
    return candidate.inMargin && candidate.clear && candidate.small && candidate.row.size() == 2 &&
           !candidate.outerNumbers.empty() && isNumber(candidate.row.front()) != isNumber(candidate.row.back()) &&
           // A footnote's number is smaller than its text, and nearer to it.
           candidate.row.front()->size > 0.9F * candidate.row.back()->size &&
           -candidate.row.front()->box.overlapX(candidate.row.back()->box) > 1.5F * candidate.row.back()->size;
}

void markRunning(std::vector<Candidate>& candidates, const std::vector<Sheet>& sheets) {
    const Judge judge(sheets);
    std::map<std::string_view, Judge::Group> byPattern;
    std::map<long, Judge::Group> byPageOffset;
    Judge::Group numbered;
    for (Candidate& candidate : candidates) {
        if (looksLikeNumberedHeader(candidate))
            numbered.push_back(&candidate);
        if (candidate.inMargin || candidate.small || candidate.pattern.empty())
            byPattern[candidate.pattern].push_back(&candidate);
        if (!candidate.large)
            for (const long number : candidate.outerNumbers)
                byPageOffset[number - static_cast<long>(sheets[candidate.sheet].page)].push_back(&candidate);
        const long page = static_cast<long>(sheets[candidate.sheet].page) + 1;
        candidate.running = (candidate.inMargin && isPageNumber(candidate)) ||
                            (candidate.atTop && page > 1 && looksLikeNumberedHeader(candidate) &&
                             std::count(candidate.outerNumbers.begin(), candidate.outerNumbers.end(), page) > 0);
    }
    // Lines that recur, or count the pages, within a chapter only. They run if their place is in use on most pages.
    Judge::Group recurring;
    const auto weigh = [&](const Judge::Group& group) {
        const bool running = judge.onMostPages(group);
        for (Candidate* candidate : group) {
            candidate->running = candidate->running || running;
            if (running || (group.size() >= chapterPages && !candidate->large))
                recurring.push_back(candidate);
        }
    };
    for (const auto& [pattern, group] : byPattern)
        judge.forEachPlace(group, weigh);
    for (const auto& [offset, group] : byPageOffset)
        judge.forEachPlace(group, weigh);
    // The header of a chapter that has only a page or two.
    judge.forEachPlace(numbered, [&](const Judge::Group& group) {
        if (group.size() >= chapterPages)
            recurring.insert(recurring.end(), group.begin(), group.end());
    });
    judge.forEachPlace(recurring, [&](const Judge::Group& group) {
        if (judge.onMostPages(group))
            for (Candidate* candidate : group)
                candidate->running = true;
    });
}

} // namespace

void separateRunningLines(std::vector<Sheet>& sheets, const BodyType& body) {
    std::vector<Candidate> candidates;
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        std::vector<const Line*> upright;
        for (const Line& line : sheets[i].lines)
            if (!line.sideways)
                upright.push_back(&line);
        const std::vector<Row> rows = rowsOf(std::move(upright));
        addCandidates(candidates, rows, sheets[i], i, true, body);
        addCandidates(candidates, rows, sheets[i], i, false, body);
    }
    markRunning(candidates, sheets);

    std::vector<std::vector<bool>> taken;
    taken.reserve(sheets.size());
    for (const Sheet& sheet : sheets)
        taken.emplace_back(sheet.lines.size());
    for (auto edge = candidates.begin(); edge != candidates.end();) {
        const auto end = std::find_if(edge, candidates.end(), [&](const Candidate& candidate) {
            return candidate.sheet != edge->sheet || candidate.atTop != edge->atTop;
        });
        // Furniture reaches from the edge to the innermost running row that stands clear of the body.
        auto stop = edge;
        for (auto it = edge; it != end && (it->running || (it == edge && it->inMargin && it->small)); ++it)
            if (it->running && (it->clear || isPageNumber(*it)))
                stop = it + 1;
        Sheet& sheet = sheets[edge->sheet];
        for (auto it = edge; it != stop; ++it) {
            if (!it->running)
                continue;
            std::vector<Line> row;
            for (const Line* line : it->row) {
                taken[it->sheet][static_cast<std::size_t>(line - sheet.lines.data())] = true;
                row.push_back(*line);
            }
            std::vector<Line>& furniture = it->atTop ? sheet.headers : sheet.footers;
            furniture.insert(it->atTop ? furniture.end() : furniture.begin(), joinedRow(std::move(row)));
        }
        edge = end;
    }
    for (std::size_t i = 0; i < sheets.size(); ++i)
        removeLines(sheets[i].lines, taken[i]);
}

} // namespace chunkscope::pdf
