#include "core/read/office/hand_headings.h"

#include "core/base/utf8.h"
#include "core/read/inline_marks.h"
#include "core/text/letters.h"
#include "core/text/pattern.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace chunkscope::office {

namespace {

constexpr std::size_t mostHeadingCharacters = 140;
constexpr std::size_t mostHeadingWords = 20;
/// With more words, a line that ends in a colon is a sentence that leads into a list.
constexpr std::size_t mostWordsBeforeColon = 5;
/// Type from this many times the body's size is larger. 12 points over 11 are not, and 14 over 12 are.
constexpr float largerType = 1.12F;
/// More lines in one type than this, with no text between them, are a cover, an address or a list.
constexpr std::size_t mostLinesOfAHeading = 2;
/// A title, from this many times the body's size, may have one more.
constexpr float titleType = 1.8F;

/// All that tells one rank of heading from another. A greater one outranks a lesser.
struct Rank {
    float size = 0;
    bool isBold = false;
    /// 0 for "2" or no number, -1 for "2.1", and so on.
    int numberDepth = 0;
    bool isCapitals = false;
    bool isUnderlined = false;

    friend auto operator<=>(const Rank&, const Rank&) = default;
};

struct Candidate {
    std::size_t index = 0;
    Rank rank;
    /// Its last line, and what follows that.
    std::size_t last = index;
    std::size_t next = index + 1;
    bool isOverText = false;
};

Look bodyLookOf(const Pieces& pieces) {
    std::map<float, std::size_t> bytesOfSize;
    std::size_t all = 0;
    std::size_t bold = 0;
    for (const Piece& piece : pieces) {
        if (piece.look.size <= 0 || piece.kind == BlockKind::Heading)
            continue;
        std::size_t bytes = piece.text.size();
        for (const containers::Cell& cell : piece.table ? containers::Cells(piece.table->cells) : containers::Cells())
            bytes += cell.text().size();
        bytesOfSize[piece.look.size] += bytes;
        all += bytes;
        bold += piece.look.isBold ? bytes : 0;
    }
    const auto most = std::ranges::max_element(bytesOfSize, {}, [](const auto& entry) { return entry.second; });
    return {most == bytesOfSize.end() ? 0 : most->first, 2 * bold > all};
}

std::string withMarker(const Piece& piece) {
    return piece.marker.empty() ? piece.text : piece.marker + ' ' + piece.text;
}

Rank rankOf(const Piece& piece, Look body) {
    const std::string text = collapsed(withoutFurniture(withMarker(piece)));
    Rank rank{piece.look.size, piece.look.isBold};
    const std::size_t numberEnd = std::min(text.find_first_not_of("0123456789."), text.size());
    for (std::size_t at = 1; at + 1 < numberEnd; ++at)
        rank.numberDepth -= text[at] == '.' ? 1 : 0;
    std::size_t upper = 0;
    std::size_t lower = 0;
    for (std::size_t at = 0; at < text.size(); at += decodeAt(text, at).size) {
        upper += isUpper(decodeAt(text, at).point) ? 1 : 0;
        lower += isLower(decodeAt(text, at).point) ? 1 : 0;
    }
    // A few capitals are an abbreviation, such as FAQ.
    rank.isCapitals = lower == 0 && upper > 4;
    rank.isUnderlined = piece.look.isUnderlined && piece.look.size < largerType * body.size;
    return rank;
}

bool standsOut(const Piece& piece, Look body) {
    const bool isNumbered = piece.kind == BlockKind::ListItem && !piece.marker.starts_with('-');
    const Look look = piece.look;
    if ((piece.kind != BlockKind::Paragraph && !isNumbered) || look.size <= 0 || look.size < body.size)
        return false;
    const bool differs = look.size >= largerType * body.size || (look.isBold && !body.isBold) ||
                         (look.isUnderlined && rankOf(piece, body).isCapitals);
    return differs && readsAsHeading(withMarker(piece));
}

/// The lines that stand out, with the lines of one heading joined.
std::vector<Candidate> candidatesIn(const Pieces& pieces, Look body) {
    std::vector<std::size_t> filled;
    std::vector<std::optional<Rank>> ranks;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        if (!isBlankPiece(pieces[index]) && pieces[index].kind != BlockKind::Furniture) {
            filled.push_back(index);
            ranks.push_back(standsOut(pieces[index], body) ? std::optional(rankOf(pieces[index], body)) : std::nullopt);
        }
    }
    std::vector<Candidate> candidates;
    for (std::size_t start = 0, end = 0; start < filled.size(); start = end) {
        for (end = start + 1; end < filled.size() && ranks[start] && ranks[end] == ranks[start];)
            ++end;
        if (!ranks[start] || end == filled.size() ||
            end - start > mostLinesOfAHeading + (ranks[start]->size >= titleType * body.size ? 1 : 0))
            continue;
        const Piece& last = pieces[filled[end - 1]];
        const Piece& next = pieces[filled[end]];
        const bool isInList =
            last.kind == BlockKind::ListItem &&
            (end - start > 1 || (next.kind == last.kind && next.level == last.level && !next.marker.starts_with('-')));
        if (!isInList)
            candidates.push_back({filled[start], *ranks[start], filled[end - 1], filled[end],
                                  !ranks[end] && next.kind != BlockKind::Heading});
    }
    return candidates;
}

std::string lettersOf(std::string_view text) {
    std::string letters;
    for (std::size_t at = 0; at < text.size(); at += decodeAt(text, at).size)
        if (isLetter(decodeAt(text, at).point))
            letters.append(text, at, decodeAt(text, at).size);
    return lowerCase(letters);
}

/// A line that announces a later heading with a style is an entry in the contents, or stands on a dividing page.
void dropAnnouncements(std::vector<Candidate>& candidates, const Pieces& pieces) {
    const auto first = std::ranges::find(pieces, BlockKind::Heading, &Piece::kind);
    std::set<std::string> headings;
    for (auto piece = first; piece != pieces.end() && !candidates.empty(); ++piece)
        if (piece->kind == BlockKind::Heading)
            headings.insert(lettersOf(piece->text));
    std::erase_if(candidates, [&](const Candidate& candidate) {
        return pieces.begin() + candidate.index < first && headings.contains(lettersOf(pieces[candidate.index].text));
    });
}

/// A heading has text or a lesser heading under it, which most lines on a cover have not.
void dropEmptyOnes(std::vector<Candidate>& candidates, const Pieces& pieces) {
    std::vector<Candidate> kept;
    for (std::size_t at = 0; at < candidates.size(); ++at) {
        const Candidate& candidate = candidates[at];
        const Piece& next = pieces[candidate.next];
        const bool isOverOther = at + 1 < candidates.size() && candidates[at + 1].index == candidate.next;
        if (isOverOther ? candidates[at + 1].rank < candidate.rank
                        : next.kind != BlockKind::Heading || next.look.size < candidate.rank.size)
            kept.push_back(candidate);
    }
    candidates = std::move(kept);
}

/// Type that occurs once must be larger than the body, and stand over text or be the largest of all. That leaves out a
/// bold remark, and the subtitle and the author on a cover.
void dropSingleOnes(std::vector<Candidate>& candidates, Look body) {
    std::map<std::pair<float, bool>, std::size_t> counts;
    for (const Candidate& candidate : candidates)
        ++counts[{candidate.rank.size, candidate.rank.isBold}];
    std::erase_if(candidates, [&](const Candidate& candidate) {
        const Rank& rank = candidate.rank;
        const bool isLargest = rank.size == counts.rbegin()->first.first;
        return counts.at({rank.size, rank.isBold}) == 1 &&
               (rank.size < largerType * body.size || !(candidate.isOverText || isLargest));
    });
}

} // namespace

bool readsAsHeading(std::string_view text) {
    static const Pattern other(
        R"(^(?i:table|tab\.|figure|fig\.|chart|source|tabelle|abbildung|tableau|tabla|figura|表|图|図) ?[\dIVX]*[:.]|)"
        R"(^(?i:table|figure|tabelle|abbildung|tableau|tabla|figura|表|图|図) ?\d|)"
        R"(___|\.{4}|…{2}|\t\d+$|:\t|://|\w@\w|^[(\[].*[)\]]$|[,;，；、]$|\n.*\n|^\P{L}*$)");
    static const Pattern numbered(R"(^(?:\p{L}+\s+)?(?:\d+[A-Z]?(?:\.\d+)*|[IVX]+)[.:)]\s|^\d+(?:\.\d+)+\s)");
    if (text.size() > 8 * mostHeadingCharacters)
        return false;
    const std::string words(trimmed(withoutFurniture(text)));
    if (words.empty() || countCodePoints(words) > mostHeadingCharacters || countWords(words) > mostHeadingWords ||
        other.find(words))
        return false;
    const char32_t last = decodeBefore(words, words.size()).point;
    if (isOneOf(last, U":："))
        return countWords(words) <= mostWordsBeforeColon;
    return !isOneOf(last, U".!。！") || numbered.find(words);
}

void findHandMadeHeadings(Pieces& pieces) {
    const Look body = bodyLookOf(pieces);
    std::vector<Candidate> candidates = candidatesIn(pieces, body);
    dropAnnouncements(candidates, pieces);
    dropEmptyOnes(candidates, pieces);
    dropSingleOnes(candidates, body);

    // The headings with a style that are open at each place, by their level and size, are the frame for the others.
    std::map<int, float> openStyled;
    std::vector<Rank> openHandMade;
    auto candidate = candidates.begin();
    for (std::size_t index = 0; index < pieces.size() && candidate != candidates.end(); ++index) {
        Piece& piece = pieces[index];
        if (piece.kind == BlockKind::Heading) {
            openStyled.erase(openStyled.lower_bound(piece.level), openStyled.end());
            openStyled[piece.level] = piece.look.size;
            openHandMade.clear();
        } else if (index == candidate->index) {
            const Rank rank = candidate->rank;
            const bool isLarger = rank.size >= largerType * body.size;
            int level = 0;
            // Type as large as that of a styled heading makes its sibling.
            while (isLarger && !openStyled.empty() && openStyled.rbegin()->second <= rank.size)
                openStyled.erase(std::prev(openStyled.end()));
            if (!openStyled.empty())
                level = openStyled.rbegin()->first;
            while (!openHandMade.empty() && openHandMade.back() <= rank)
                openHandMade.pop_back();
            openHandMade.push_back(rank);
            std::string text = withMarker(piece);
            for (std::size_t line = index + 1; line <= candidate->last; ++line)
                if (pieces[line].kind == BlockKind::Paragraph)
                    text += ' ' + std::exchange(pieces[line], {}).text;
            piece = {BlockKind::Heading, std::move(text), level + static_cast<int>(openHandMade.size())};
            ++candidate;
        }
    }
}

} // namespace chunkscope::office
