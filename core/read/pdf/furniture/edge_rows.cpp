#include "core/read/pdf/furniture/edge_rows.h"

#include "core/base/utf8.h"
#include "core/read/pdf/page/text_shape.h"

#include <charconv>

namespace chunkscope::pdf {

namespace {

constexpr std::size_t mostEdgeRows = 4;
/// Type this much larger than the body's is a heading if its number changes: "Chapter 3", "Question 4".
constexpr float headingSize = 1.15F;
/// Such a heading has fewer letters than this. A journal's header may be as large, but is longer.
constexpr std::size_t longHeader = 25;

void describe(EdgeRow& edge, const BodyType& body) {
    float size = 0;
    std::string words;
    for (const Line* line : edge.row) {
        size = std::max(size, line->size);
        edge.text += (edge.text.empty() ? "" : " ") + line->text();
        for (const Word& word : line->words) {
            long number = 0;
            const char* end = word.text.data() + word.text.size();
            if (word.text.size() < 8 && std::from_chars(word.text.data(), end, number).ptr == end &&
                (&word == &line->words.front() || &word == &line->words.back()))
                edge.outerNumbers.push_back(number);
            if (!isRomanNumber(word.text))
                words += word.text;
        }
    }
    const std::size_t length = countLetters(words);
    edge.large = size > headingSize * body.size() && length > 0 && length < longHeader;
    edge.small = size < 0.95F * body.size();
    edge.isArtifact = edge.inMargin() && std::all_of(edge.row.begin(), edge.row.end(), [](const Line* line) {
                          return line->tag.role == Tag::Role::Artifact;
                      });
    std::string letters;
    for (std::size_t at = 0; at < words.size();) {
        const Decoded next = decodeAt(words, at);
        if (isLetter(next.point))
            appendUtf8(letters, next.point);
        at += next.size;
    }
    edge.pattern = folded(edge.large ? words : letters);
}

bool hasRuleInside(const Box& box, const Sheet& sheet, float leastLength) {
    return std::any_of(sheet.uprightRules.begin(), sheet.uprightRules.end(), [&](const Rule& rule) {
        return rule.at > box.left && rule.at < box.right && rule.covers(box.midY()) && rule.length() > leastLength;
    });
}

bool shareFigureColumn(const Row& a, const Row& b) {
    const auto areFigures = [](const Line* x, const Line* y) {
        return x->box.overlapX(y->box) > 0 && isNumeric(x->text()) && (isNumeric(y->text()) || y->words.size() <= 2);
    };
    return a.size() > 1 && b.size() > 1 && (areFigures(a.front(), b.front()) || areFigures(a.back(), b.back()));
}

/// A table's repeated header, or its last row, is in the margin as well.
bool belongsToTable(const Row& row, const Row& inner, const Sheet& sheet) {
    const Box box = boxOf(row);
    const Box next = boxOf(inner);
    if (row.size() >= 3 && inner.size() >= 3 && -box.overlapY(next) < 1.5F * box.height())
        return true;
    return hasRuleInside(box, sheet, wideMargin * sheet.bounds.height());
}

void addEdge(std::vector<EdgeRow>& all, const std::vector<Row>& rows, const Sheet& sheet, std::size_t index, bool atTop,
             const BodyType& body) {
    const auto rowAt = [&](std::size_t i) -> const Row& { return rows[atTop ? i : rows.size() - 1 - i]; };
    for (std::size_t i = 0; i < std::min(rows.size(), mostEdgeRows); ++i) {
        const Row& row = rowAt(i);
        const Box box = boxOf(row);
        const float depth = atTop ? box.midY() - sheet.bounds.top : sheet.bounds.bottom - box.midY();
        const bool last = i + 1 == rows.size();
        if (depth > wideMargin * sheet.bounds.height() || (!last && belongsToTable(row, rowAt(i + 1), sheet)))
            return;
        const float gap = last ? sheet.bounds.height() : -box.overlapY(boxOf(rowAt(i + 1)));
        all.push_back({index, sheet.page, row, atTop, depth, depth / sheet.bounds.height(),
                       gap / std::min(body.size(), row.front()->size)});
        describe(all.back(), body);
        const bool isNextContent = !last && rowAt(i + 1).front()->tag.role != Tag::Role::Artifact;
        if ((all.back().isArtifact && isNextContent) ||
            (i == 0 && all.back().small && all.back().depthShare < veryEdge))
            all.back().clearance = std::max(all.back().clearance, 1.0F);
        all.back().smallerThanNext =
            !last && all.back().small && row.front()->size < 0.85F * rowAt(i + 1).front()->size;
        all.back().mayBeTableRow = hasRuleInside(box, sheet, box.height()) ||
                                   (!last && gap < 3 * box.height() && shareFigureColumn(row, rowAt(i + 1)));
    }
}

} // namespace

std::vector<EdgeRow> edgeRowsOf(const std::vector<Sheet>& sheets, const BodyType& body) {
    std::vector<EdgeRow> all;
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        std::vector<const Line*> upright;
        for (const Line& line : sheets[i].lines)
            if (!line.sideways)
                upright.push_back(&line);
        const std::vector<Row> rows = rowsOf(std::move(upright));
        addEdge(all, rows, sheets[i], i, true, body);
        addEdge(all, rows, sheets[i], i, false, body);
    }
    return all;
}

} // namespace chunkscope::pdf
