#include "core/read/pdf/flow/paragraphs.h"

#include "core/read/pdf/page/text_shape.h"

#include <cmath>

namespace chunkscope::pdf {

namespace {

/// Lines further apart than this many times their usual pitch have a gap between them.
constexpr float gapPitch = 1.17F;
/// In ems. Within it a sentence that is plainly unfinished goes on: past a tall formula, or in double spacing.
constexpr float widestPitch = 2.5F;
/// Large type has too few lines for a usual pitch of its own.
constexpr float displayPitch = 1.55F;
/// In ems: less is the play of margins, more is an indent.
constexpr float indent = 0.55F;
/// The room, in ems beyond the next word's width, that a line may leave and still be full.
constexpr float raggedRoom = 1.3F;
/// The lines above and below whose ends show where the right margin is.
constexpr std::size_t neighbours = 4;
/// Lines of code may be this many ems apart, which allows for two blank ones.
constexpr float codePitch = 4;
/// Text that is tagged as a heading and has more lines than this is none.
constexpr std::size_t tallestHeading = 4;

class Grouper {
public:
    Grouper(const std::vector<Line>& rows, const Setting& setting)
        : rows_(rows), setting_(setting), rightToLeft_(mostlyRightToLeft(rows)) {}

    float start(std::size_t i) const { return startOf(rows_[i].box, rightToLeft_); }
    float end(std::size_t i) const { return endOf(rows_[i].box, rightToLeft_); }
    float columnStart() const { return startOf(setting_.column, rightToLeft_); }

    bool isCode(std::size_t i) const { return rows_[i].monospaced && !setting_.body.monospaced(); }

    /// Whether a word of this width would not have fitted on the line.
    bool isFull(std::size_t i, float nextWord) const {
        const Line& line = rows_[i];
        float margin = end(i);
        std::size_t others = 0;
        for (std::size_t j = i; j > 0 && i - j < neighbours && stacked(j - 1); --j, ++others)
            margin = std::max(margin, end(j - 1));
        for (std::size_t j = i; j + 1 < rows_.size() && j - i < neighbours && stacked(j); ++j, ++others)
            margin = std::max(margin, end(j + 1));
        // A few short lines under each other, as in an address or a list, do not show a margin.
        const float column = endOf(setting_.column, rightToLeft_);
        if (others < 2 || (!isProse(line) && margin - start(i) < setting_.column.width() / 2))
            margin = std::max(margin, column - std::min(start(i) - columnStart(), setting_.column.width() / 6));
        return margin - end(i) < nextWord + raggedRoom * line.size;
    }

    /// Whether row `i` goes on with the block that starts at row `first`.
    bool continues(std::size_t first, std::size_t i) const {
        const Line& above = rows_[i - 1];
        const Line& line = rows_[i];
        const float pitch = line.baseline - above.baseline;
        if (isCode(first) && isCode(i - 1) && isCode(i))
            return pitch > 0 && pitch < codePitch * line.size;
        if (above.tag.role == Tag::Role::Heading && above.tag.element == line.tag.element && stacked(i - 1) &&
            i - first < tallestHeading)
            return true;
        if (!stacked(i - 1) || isBookmark(i) || (first == i - 1 && isBookmark(first)))
            return false;

        const bool full = isFull(i - 1, line.words.front().box.width());
        const bool unfinished = !endsSentence(above);
        const bool wraps = full && unfinished;
        // Chinese and Japanese have no small letters to show that a sentence goes on.
        const bool squaresRunOn = wraps && isSquareGlyph(lastOf(above.words.back().text)) && above.bold == line.bold &&
                                  isSquareGlyph(firstOf(line.words.front().text)) && above.words.size() > 12;
        const bool runsOn =
            squaresRunOn ||
            (unfinished && (startsLower(line.words.front().text) || endsInHyphen(above.words.back().text)));
        if (areTaggedApart(above, line, wraps) || (!wraps && startsOtherHeading(first, i)))
            return false;
        if (wraps && above.tag.role == Tag::Role::Text && above.tag.element == line.tag.element && !startsItem(line) &&
            !hasLeader(above) && above.bold == line.bold)
            return true;
        if (startsItem(line) && (!wraps || startsItem(rows_[first]) || !mayBeText(line)))
            return false;
        if (hasLeader(above) || (isCode(i) != isCode(i - 1) && !wraps))
            return false;
        const bool display = line.size > 1.1F * setting_.body.size() || (line.bold && !setting_.body.bold());
        const float usual = std::max(gapPitch * setting_.body.pitch(line.size), display ? displayPitch * line.size : 0);
        if (pitch > usual && (!wraps || (!runsOn && !evenlySpaced(first, i))))
            return false;
        if (above.bold != line.bold && (!wraps || (!runsOn && first == i - 1 && !isProse(line))))
            return false;
        if (above.bold != line.bold && first == i - 1 && !runsOn && !isFull(first, 0))
            return false;
        const bool hasSubtitle = line.size > 1.3F * setting_.body.size() && above.words.back().text.ends_with(':');
        if (display && above.bold == line.bold && (unfinished || hasSubtitle) && !startsWithNumber(line) &&
            i - first < 4)
            return runsOn || above.box.width() > setting_.column.width() / 2 || centred(i);
        if (!full)
            return runsOn && pitch <= usual &&
                   (isProse(above) || std::abs(start(i) - start(i - 1)) < line.size || centred(i));
        return runsOn || keepsMargin(first, i, unfinished);
    }

private:
    /// Whether the next row is under this one, near enough and in type that it could be of the same paragraph.
    bool stacked(std::size_t i) const {
        const Line& above = rows_[i];
        const Line& line = rows_[i + 1];
        const float pitch = line.baseline - above.baseline;
        return pitch > 0 && pitch < std::max(widestPitch * line.size, gapPitch * setting_.body.pitch(line.size)) &&
               above.box.overlapX(line.box) > -2 * line.size &&
               (sameSize(above.size, line.size, setting_.recognized) ||
                (above.monospaced != line.monospaced && sameSize(above.size, line.size, true)));
    }

    /// Some programs tag each line as a paragraph, so a line that plainly wraps outweighs the tags.
    static bool areTaggedApart(const Line& above, const Line& line, bool wraps) {
        const bool isHeading = above.tag.role == Tag::Role::Heading || line.tag.role == Tag::Role::Heading;
        return above.tag.element != line.tag.element &&
               (isHeading || (above.tag.element != 0 && line.tag.element != 0 && !wraps));
    }

    /// "PART I" over "Item 1. Business", or a heading over a line in another colour or slant.
    bool startsOtherHeading(std::size_t first, std::size_t i) const {
        const Line& above = rows_[i - 1];
        return divisionRank(rows_[i]) > 0 ||
               (first == i - 1 && (above.coloured != rows_[i].coloured || above.italic != rows_[i].italic));
    }

    bool evenlySpaced(std::size_t first, std::size_t i) const {
        const auto pitch = [&](std::size_t row) { return rows_[row].baseline - rows_[row - 1].baseline; };
        const std::size_t other = first < i - 1 ? i - 1 : i + 1;
        return other < rows_.size() && std::abs(pitch(other) - pitch(i)) < 0.1F * rows_[i].size;
    }

    bool centred(std::size_t i) const {
        return std::abs(rows_[i].box.midX() - rows_[i - 1].box.midX()) < indent * rows_[i].size &&
               std::abs(start(i) - start(i - 1)) > indent * rows_[i].size;
    }

    /// After a full line, only a change of the margin starts a paragraph.
    bool keepsMargin(std::size_t first, std::size_t i, bool unfinished) const {
        const float step = indent * rows_[i].size;
        const float shift = start(i) - start(i - 1);
        if (std::abs(shift) < step || centred(i))
            return true;
        if (first < i - 1)
            return unfinished && (shift > 0 || isFull(i - 1, 0)) && start(i) > start(first) + step;
        if (shift < 0)
            return !startsItem(rows_[first]) || unfinished || isFull(i - 1, 0);
        // The second line is set in: a hanging indent, unless it starts a paragraph that returns to the margin.
        const bool returns = i + 1 < rows_.size() && stacked(i) && start(i + 1) < start(i) - step &&
                             !endsSentence(rows_[i]) && isFull(i, rows_[i + 1].words.front().box.width());
        return unfinished || startsItem(rows_[first]) || !returns;
    }

    bool isBookmark(std::size_t i) const {
        return !setting_.bookmarks.empty() && setting_.bookmarks.contains(folded(rows_[i].text())) &&
               !startsLower(rows_[i].words.front().text);
    }

    /// A dash, or a number that ends a sentence, may start a line by chance.
    static bool mayBeText(const Line& line) {
        const std::string& word = line.words.front().text;
        return isEnumerator(word) || word == "-" || word == "–" || word == "*" || word == "·";
    }

    static bool startsWithNumber(const Line& line) {
        return isNumeric(line.words.front().text) && line.words.size() > 1;
    }

    static bool hasLeader(const Line& line) {
        return std::any_of(line.words.begin(), line.words.end(), [](const Word& word) { return word.text == leader; });
    }

    const std::vector<Line>& rows_;
    const Setting& setting_;
    bool rightToLeft_;
};

/// Addresses are set in typewriter type too.
bool isAddress(const Line& line) {
    const std::string& last = line.words.back().text;
    const std::size_t at = last.find('@');
    return (at != std::string::npos && at > 0 && last.find('.', at) != std::string::npos) ||
           (line.words.size() <= 2 && (last.find("://") != std::string::npos || last.starts_with("www.")));
}

/// Fonts of symbols often do not say what they draw. Before a word at the start of a line that is a bullet.
void nameUnknownBullet(Line& line) {
    std::string& first = line.words.front().text;
    if (line.words.size() > 1 && !line.words[1].glued && (first == "\uFFFD" || first == "\uFFFD\uFFFD") &&
        isLetter(firstOf(line.words[1].text)) && countOperators(line.text()) == 0 && countLetters(line.text()) > 5)
        first = "•";
}

} // namespace

bool sameSize(float a, float b, bool recognized) {
    return std::abs(a - b) <= (recognized ? 0.25F : 0.07F) * std::max(a, b);
}

bool startsItem(const Line& line) {
    const std::string& word = line.words.front().text;
    return line.words.size() > 1 && !line.words[1].glued &&
           (isBullet(word) || isCheckMark(word) || isEnumerator(word)) && line.words[1].text != word;
}

std::vector<DraftBlock> paragraphsOf(std::vector<Line> rows, const Setting& setting) {
    std::for_each(rows.begin(), rows.end(), nameUnknownBullet);
    const Grouper grouper(rows, setting);
    std::vector<DraftBlock> blocks;
    std::vector<std::size_t> ends;
    for (std::size_t first = 0; first < rows.size(); first = ends.back()) {
        std::size_t end = first + 1;
        while (end < rows.size() && grouper.continues(first, end))
            ++end;
        ends.push_back(end);
        DraftBlock& block = blocks.emplace_back();
        bool code = true;
        bool addresses = true;
        for (std::size_t i = first; i < end; ++i) {
            code = code && grouper.isCode(i);
            addresses = addresses && isAddress(rows[i]);
        }
        block.kind = code && !addresses        ? BlockKind::Code
                     : startsItem(rows[first]) ? BlockKind::ListItem
                                               : BlockKind::Paragraph;
        const float em = rows[first].size;
        block.endsFull = isProse(rows[end - 1]) && grouper.isFull(end - 1, endsSentence(rows[end - 1]) ? -em : 4 * em);
        const float margin = end > first + 1 ? grouper.start(first + 1) : grouper.columnStart();
        block.indented = grouper.start(first) > margin + indent * em;
        block.columnStart = grouper.columnStart();
    }
    for (std::size_t p = 0, i = 0; p < blocks.size(); ++p)
        for (; i < ends[p]; ++i)
            blocks[p].lines.push_back(std::move(rows[i]));
    return blocks;
}

} // namespace chunkscope::pdf
