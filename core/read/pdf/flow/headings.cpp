#include "core/read/pdf/flow/headings.h"

#include "core/base/utf8.h"
#include "core/read/pdf/layout/text_shape.h"

#include <climits>
#include <functional>

namespace chunkscope::pdf {

namespace {

/// Times the body's size: what stands out without being bold, in type and by OCR's rough measure.
constexpr float largeSize = 1.14F;
constexpr float largeSizeInScans = 1.35F;
/// Bold type under this share of the body's size is a label or a note.
constexpr float smallestBold = 0.88F;
constexpr std::size_t mostLines = 3;
constexpr std::size_t mostCharacters = 160;
/// This many headings of one style in a row are a list of names or a table of contents.
constexpr std::size_t listOfLines = 3;

/// The size class, and whether it is bold. Greater styles stand out more.
using Style = std::pair<int, bool>;

Style styleOf(const Passage& passage) {
    return {sizeClass(passage.size()), passage.lines.front().bold};
}

/// 2 for "3.1 Overview" and "A.1 Proofs"; 0 without a number.
int numberDepth(const Passage& passage) {
    std::string_view word = passage.lines.front().words.front().text;
    if (word.ends_with('.'))
        word.remove_suffix(1);
    const std::size_t from = word.size() > 2 && word[1] == '.' ? 1 : 0;
    if (passage.lines.front().words.size() < 2 || word.empty() || word.substr(0, word.find('.')).size() > 2 ||
        word.find_first_not_of("0123456789.", from) != std::string_view::npos)
        return 0;
    return 1 + static_cast<int>(std::count(word.begin(), word.end(), '.'));
}

bool isShortText(const Passage& passage) {
    return (passage.kind == BlockKind::Paragraph || passage.kind == BlockKind::ListItem) &&
           passage.lines.size() <= mostLines && !isBullet(passage.lines.front().words.front().text);
}

bool standsOut(const Passage& passage, const BodyType& body, bool recognized) {
    const bool large = passage.size() >= (recognized ? largeSizeInScans : largeSize) * body.size();
    const bool bold =
        !body.bold() && passage.size() >= smallestBold * body.size() &&
        std::all_of(passage.lines.begin(), passage.lines.end(), [](const Line& line) { return line.bold; });
    if ((!large && !bold) || passage.inDrawing || startsCaption(passage.lines.front()))
        return false;
    const std::string text = passage.text();
    const std::size_t characters = countCodePoints(text);
    const std::size_t letters = countLetters(text);
    const bool sentence =
        (text.ends_with('.') || text.ends_with("。")) && (countWords(text) > 6 || !large) && numberDepth(passage) == 0;
    // The authors under a title.
    const bool names = passage.page == 0 && std::count(text.begin(), text.end(), ',') >= 2 &&
                       passage.size() < largeSizeInScans * body.size() && numberDepth(passage) == 0;
    return characters <= mostCharacters && letters >= 2 && 3 * letters > characters && !sentence && !names &&
           !text.ends_with(',') && !text.ends_with(';') &&
           (large || (!startsLower(text) && countOperators(text) == 0)) && text.find(leader) == std::string::npos;
}

std::string withoutNumber(std::string_view text) {
    const std::string_view first = text.substr(0, text.find(' '));
    return folded(first.size() < text.size() && countLetters(first) <= 1 ? text.substr(first.size()) : text);
}

void markBookmarked(std::vector<Passage>& passages, const std::vector<OutlineEntry>& outline) {
    std::multimap<std::pair<std::size_t, std::string>, int> levels;
    for (const OutlineEntry& entry : outline)
        levels.emplace(std::pair(entry.page, withoutNumber(collapsed(entry.title))), entry.level);
    // Type that stands out goes first, since the title's words may also be a label or a line of contents.
    for (const bool standingOut : {true, false})
        for (Passage& passage : passages) {
            if (levels.empty() || (standingOut ? passage.kind != BlockKind::Heading : !isShortText(passage)))
                continue;
            const std::pair<std::size_t, std::string> key(passage.page, withoutNumber(passage.text()));
            const auto entry = levels.lower_bound(key);
            if (key.second.empty() || entry == levels.end() || entry->first != key)
                continue;
            passage.kind = BlockKind::Heading;
            passage.level = entry->second;
            levels.erase(entry);
        }
}

void unmarkLists(std::vector<Passage>& passages) {
    for (std::size_t first = 0; first < passages.size();) {
        std::size_t end = first + 1;
        while (passages[first].kind == BlockKind::Heading && end < passages.size() &&
               passages[end].kind == BlockKind::Heading && passages[end].page == passages[first].page &&
               styleOf(passages[end]) == styleOf(passages[first]) &&
               numberDepth(passages[end]) == numberDepth(passages[first]))
            ++end;
        for (std::size_t i = first; end - first >= listOfLines && i < end; ++i)
            passages[i].kind = BlockKind::Paragraph;
        first = end;
    }
}

/// The one heading in the document's largest type, if it is on the first page.
const Passage* titleAmong(const std::vector<Passage*>& headings) {
    const auto bySize = [](const Passage* a, const Passage* b) { return styleOf(*a).first < styleOf(*b).first; };
    const auto largest = std::max_element(headings.begin(), headings.end(), bySize);
    if (largest == headings.end() || (*largest)->page != 0)
        return nullptr;
    const bool alone =
        std::all_of(largest + 1, headings.end(), [&](const Passage* other) { return bySize(other, *largest); });
    return alone ? *largest : nullptr;
}

void rank(const std::vector<Passage*>& headings, const Passage* title) {
    std::map<Style, std::vector<Passage*>, std::greater<>> styles;
    const int belowTitle = title != nullptr && title->level == 0 ? 1 : 0;
    for (Passage* heading : headings) {
        heading->level += heading->level > 0 ? belowTitle : 0;
        styles[styleOf(*heading)].push_back(heading);
    }
    int level = 0;
    for (const auto& [style, members] : styles) {
        int shallowest = INT_MAX;
        int bookmarked = INT_MAX;
        for (const Passage* heading : members) {
            shallowest = std::min(shallowest, numberDepth(*heading) > 0 ? numberDepth(*heading) : INT_MAX);
            bookmarked = std::min(bookmarked, heading->level > 0 ? heading->level : INT_MAX);
        }
        const int base = bookmarked != INT_MAX   ? bookmarked
                         : shallowest != INT_MAX ? std::min(level + 1, shallowest + 1)
                                                 : level + 1;
        for (Passage* heading : members)
            if (heading->level == 0)
                heading->level = base + (numberDepth(*heading) > 0 ? numberDepth(*heading) - shallowest : 0);
        // A style that is used once, as a cover has several, does not push all others down.
        if (members.size() > 1 || members.front() == title || level == 0)
            level = base;
    }
}

} // namespace

std::string markHeadings(std::vector<Passage>& passages, const std::vector<OutlineEntry>& outline, const BodyType& body,
                         bool recognized) {
    for (Passage& passage : passages)
        if (isShortText(passage) && standsOut(passage, body, recognized))
            passage.kind = BlockKind::Heading;
    unmarkLists(passages);
    markBookmarked(passages, outline);
    std::vector<Passage*> headings;
    for (Passage& passage : passages)
        if (passage.kind == BlockKind::Heading)
            headings.push_back(&passage);
    const Passage* title = titleAmong(headings);
    rank(headings, title);
    return title != nullptr && title->size() >= largeSize * body.size() ? title->text() : "";
}

} // namespace chunkscope::pdf
