#include "core/read/html/chapters.h"

#include "core/read/html/view/inline_text.h"
#include "core/read/html/view/names.h"
#include "core/read/inline_marks.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>

namespace chunkscope::html {

namespace {

/// A chapter's number, its title and a subtitle may each have a line, and one with more letters is running text.
constexpr std::size_t mostTitleLines = 3;
constexpr std::size_t longestTitleLine = 120;

void addNavigationPoints(containers::Xml parent, int level, std::vector<Chapter>& chapters) {
    for (const containers::Xml point : parent) {
        if (!point.is("navPoint"))
            continue;
        chapters.push_back({collapsed(point["navLabel"]["text"].text()), point["content"].text("src"), level});
        addNavigationPoints(point, level + 1, chapters);
    }
}

/// The letters and digits alone, in lower case.
std::string spellingOf(std::string_view text) {
    std::string letters;
    for (std::size_t at = 0; at < text.size(); at += decodeAt(text, at).size)
        if (isAlphanumeric(pointAt(text, at)))
            appendUtf8(letters, pointAt(text, at));
    return lowerCase(letters);
}

using PassageIterator = std::vector<Passage>::iterator;

/// Whether the chapter that starts here now has a heading: its own, or one made of the lines that spell its title.
bool findOrMakeHeading(const Chapter& chapter, PassageIterator first, PassageIterator end) {
    const std::string title = spellingOf(chapter.title);
    Passage* heading = nullptr;
    std::string spelled;
    std::size_t lines = 0;
    for (auto line = first; line != end && lines < mostTitleLines && spelled != title; ++line) {
        if (line->furniture)
            continue;
        ++lines;
        if (line->kind == BlockKind::Heading)
            return true;
        if (line->kind != BlockKind::Paragraph || line->letters > longestTitleLine)
            break;
        const std::string words = spellingOf(withoutFurniture(line->text));
        // The contents may add a number to the title, or leave one out.
        const bool isPart =
            contains(title, words) || (contains(words, title) && words.size() <= 2 * title.size() + 12 &&
                                       !isOneOf(pointBefore(line->text, line->text.size()), U".,!”\""));
        if (words.empty() || !isPart) {
            if (heading != nullptr)
                break;
            continue;
        }
        spelled += words;
        if (heading == nullptr) {
            heading = &*line;
            heading->kind = BlockKind::Heading;
            heading->level = chapter.level;
        } else {
            heading->text.append(" ").append(line->text);
            line->text.clear();
            line->furniture = true;
        }
    }
    return heading != nullptr;
}

} // namespace

std::string percentDecoded(std::string_view address) {
    std::string decoded;
    for (std::size_t at = 0; at < address.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = address.data() + at + 1;
        const bool isEscape = address[at] == '%' && at + 2 < address.size() &&
                              std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += isEscape ? static_cast<char>(byte) : address[at];
        at += isEscape ? 2 : 0;
    }
    return decoded;
}

std::vector<Chapter> chaptersInNavigation(std::string_view markup, std::size_t maxNesting, const Work& work) {
    const Tree tree(markup, {maxNesting}, work);
    const View view(tree, std::nullopt, work);
    NodeId contents = 0;
    while (contents < tree.size() && !hasName(tree[contents].attribute("epub:type"), "toc"))
        ++contents;
    std::vector<Chapter> chapters;
    for (NodeId id = contents; contents < tree.size() && id < tree[contents].end; ++id) {
        if (tree[id].name != "a" || !tree[id].has("href"))
            continue;
        int level = 0;
        for (NodeId around = id; around != contents; around = tree[around].parent)
            level += tree[around].name == "li" ? 1 : 0;
        // The list is often hidden, since reading programs show it in a menu of their own.
        chapters.push_back({asideTextOf(view, id), std::string(tree[id].attribute("href")), std::max(level, 1)});
    }
    return chapters;
}

std::vector<Chapter> chaptersInNcx(containers::Xml root) {
    std::vector<Chapter> chapters;
    addNavigationPoints(root["navMap"], 1, chapters);
    return chapters;
}

void addChapterHeadings(const Tree& tree, std::span<const Chapter> chapters, std::vector<Passage>& passages) {
    if (chapters.empty())
        return;
    std::unordered_map<std::string_view, NodeId> anchors;
    for (NodeId id = 0; id < tree.size(); ++id)
        anchors.emplace(tree[id].attribute(tree[id].has("id") ? "id" : "name"), id);
    std::vector<std::pair<NodeId, const Chapter*>> starts;
    for (const Chapter& chapter : chapters) {
        const std::size_t sign = chapter.address.find('#');
        const auto anchor =
            anchors.find(sign == std::string::npos ? "" : percentDecoded(chapter.address.substr(sign + 1)));
        if (!spellingOf(chapter.title).empty() && (anchor != anchors.end() || starts.empty()))
            starts.emplace_back(anchor == anchors.end() ? 0 : anchor->second, &chapter);
    }
    std::ranges::stable_sort(starts, {}, [](const auto& start) { return start.first; });

    std::vector<Passage> result;
    auto next = passages.begin();
    for (auto start = starts.begin(); start != starts.end(); ++start) {
        const auto [anchor, chapter] = *start;
        for (; next != passages.end() && (next->furniture || next->lastNode < anchor); ++next)
            result.push_back(std::move(*next));
        // A part and its first chapter may start in one place. Only the later of them can take the lines there.
        const bool sharesStart =
            next != passages.end() && start + 1 != starts.end() && start[1].first <= next->lastNode;
        if (next == passages.end() || (sharesStart && contains(spellingOf(next->text), spellingOf(chapter->title)) &&
                                       next->kind == BlockKind::Heading))
            continue;
        if (sharesStart || !findOrMakeHeading(*chapter, next, passages.end()))
            result.push_back({.kind = BlockKind::Heading, .level = chapter->level, .text = chapter->title});
    }
    std::move(next, passages.end(), std::back_inserter(result));
    passages = std::move(result);
}

} // namespace chunkscope::html
