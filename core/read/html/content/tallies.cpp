#include "core/read/html/content/tallies.h"

#include "core/base/utf8.h"
#include "core/read/inline_marks.h"

namespace chunkscope::html {

namespace {

/// Fewer letters outside links make a label, even with a full stop; more make prose, even without one.
constexpr std::size_t shortestSentence = 25;
constexpr std::size_t longestLabel = 80;
/// The share of links above which a line leads elsewhere and says nothing itself; a sentence may have more.
constexpr double linkLineShare = 0.7;
constexpr double linkSentenceShare = 0.9;

} // namespace

bool endsAsSentence(std::string_view text) {
    constexpr std::u32string_view closers = U"\"'”’»)]」";
    constexpr std::u32string_view stops = U".!?:;…。！？：؟।";
    // Hidden text may follow the full stop.
    while (trimmed(text).ends_with(furnitureEnd) && text.rfind(furnitureStart) != std::string_view::npos)
        text = text.substr(0, text.rfind(furnitureStart));
    text = trimmed(text);
    while (!text.empty()) {
        const auto [point, size] = decodeBefore(text, text.size());
        if (closers.find(point) == std::u32string_view::npos)
            return stops.find(point) != std::u32string_view::npos;
        text.remove_suffix(size);
    }
    return false;
}

bool isLinkLine(const Passage& passage) {
    const double share = endsAsSentence(passage.text) ? linkSentenceShare : linkLineShare;
    return static_cast<double>(passage.linkLetters) > share * static_cast<double>(passage.letters) &&
           passage.text.find("://") == std::string::npos;
}

std::size_t proseIn(const Passage& passage) {
    if (passage.kind == BlockKind::Heading || passage.kind == BlockKind::Furniture || isLinkLine(passage))
        return 0;
    const std::size_t plain = passage.letters - passage.linkLetters;
    const bool reads = passage.kind == BlockKind::Code || passage.kind == BlockKind::Table || plain > longestLabel ||
                       (plain >= shortestSentence && endsAsSentence(passage.text));
    return reads ? plain : 0;
}

std::vector<Tally> talliesOf(const Tree& tree, const std::vector<Passage>& passages) {
    std::vector<Tally> tallies(tree.size());
    const auto add = [](Tally& sum, const Tally& part) {
        sum.passages += part.passages;
        sum.letters += part.letters;
        sum.linkLetters += part.linkLetters;
        sum.prose += part.prose;
        sum.headings += part.headings;
        sum.linkedHeadings += part.linkedHeadings;
        sum.codeAndTables += part.codeAndTables;
    };
    for (const Passage& passage : passages) {
        const bool heading = passage.kind == BlockKind::Heading;
        if (!passage.furniture)
            add(tallies[passage.node],
                {1, passage.letters, passage.linkLetters, proseIn(passage), heading, heading && isLinkLine(passage),
                 passage.kind == BlockKind::Code || passage.kind == BlockKind::Table});
    }
    for (NodeId id = tree.size(); id-- > 1;)
        add(tallies[tree[id].parent], tallies[id]);
    return tallies;
}

std::vector<bool> linkLineHolders(const Tree& tree, const std::vector<Passage>& passages) {
    std::vector<bool> holds(tree.size());
    for (const Passage& passage : passages)
        if (isLinkLine(passage))
            for (NodeId id = passage.node; !holds[id]; id = tree[id].parent)
                holds[id] = true;
    return holds;
}

Mould mouldOf(const Node& node) {
    const std::string_view classes = trimmed(node.attribute("class"));
    const std::string_view name = classes.empty() ? node.attribute("id") : classes;
    return {node.name, name.substr(0, name.find_first_of(" \t\n0123456789"))};
}

void markInside(const Tree& tree, std::vector<bool> elements, std::vector<Passage>& passages) {
    for (NodeId id = 1; id < tree.size(); ++id)
        elements[id] = elements[id] || elements[tree[id].parent];
    for (Passage& passage : passages)
        passage.furniture |= elements[passage.node];
}

} // namespace chunkscope::html
