#include "core/read/html/content/article.h"

#include "core/read/html/content/roles.h"
#include "core/read/html/content/tallies.h"

#include <algorithm>

namespace chunkscope::html {

namespace {

/// A teaser is a link with a summary of at most this many letters, and this many alike make a list of them.
constexpr std::size_t longestTeaser = 400;
constexpr std::size_t fewestTeasers = 3;
/// Prose beside the body continues it if it is at least this share of the body, and has at most this share of links.
constexpr double continuationShare = 0.35;
constexpr double continuationLinkShare = 0.25;

/// Elements that a template made from one mould have the same tag and the same first class.
bool alike(const Node& a, const Node& b) {
    const auto firstClass = [](const Node& node) {
        const std::string_view classes = node.attribute("class");
        return classes.substr(0, classes.find(' '));
    };
    return a.name == b.name && firstClass(a) == firstClass(b);
}

void markTeasers(const Tree& tree, NodeId seed, std::vector<Passage>& passages) {
    const std::vector<Tally> tallies = talliesOf(tree, passages);
    const std::vector<bool> hasLinkLine = linkLineHolders(tree, passages);
    const auto isCard = [&](NodeId id) {
        return hasLinkLine[id] && tallies[id].passages > 1 && tallies[id].prose <= longestTeaser &&
               tallies[id].codeAndTables == 0 && !tree.holds(id, seed) && !tree.holds(seed, id);
    };
    std::vector<std::size_t> cards(tree.size());
    for (NodeId id = 1; id < tree.size(); ++id)
        cards[tree[id].parent] += isCard(id) ? 1 : 0;
    std::vector<bool> teasers(tree.size());
    for (NodeId id = 1; id < tree.size(); ++id)
        teasers[id] = isCard(id) && cards[tree[id].parent] >= fewestTeasers;
    markInside(tree, std::move(teasers), passages);
}

/// Climbs from the seed, taking in the siblings that go on with the same text. Gives the nodes from the first to the
/// last of them.
Span bodyAround(const Tree& tree, NodeId seed, const std::vector<Passage>& passages) {
    const std::vector<Tally> tallies = talliesOf(tree, passages);
    Span body{seed, tree[seed].end};
    std::size_t prose = tallies[seed].prose;
    bool enclosed = false; // the markup has said where the article ends, and only a lot of prose overrules it
    for (NodeId inner = seed; inner != 0 && !isMain(tree[inner]); inner = tree[inner].parent) {
        if (tree[inner].name == "article" && tallies[inner].headings > 0 && 2 * tallies[inner].prose > tallies[0].prose)
            break;
        enclosed |= isArticleBody(tree[inner]) || tree[inner].name == "article";
        const NodeId outer = tree[inner].parent;
        const bool declaredBody = isArticleBody(tree[outer]) && !enclosed;
        const std::size_t proseSoFar = prose;
        for (const NodeId sibling : tree.children(outer)) {
            const Tally& tally = tallies[sibling];
            const Node& node = tree[sibling];
            if (sibling == inner ||
                (tally.prose == 0 && (tally.passages == 0 || !isAmong(node.name, "p ul ol dl section"))))
                continue;
            const bool plain = tally.linkShare() <= continuationLinkShare;
            const bool sameMould = alike(node, tree[inner]) && (node.has("class") || node.name != "div");
            const bool runningText = isAmong(node.name, "p ul ol dl blockquote pre table section");
            const bool large = static_cast<double>(tally.prose) >= continuationShare * static_cast<double>(proseSoFar);
            if (declaredBody || (plain && (sameMould || (!enclosed && (runningText || tally.codeAndTables > 0)) ||
                                           (large && (!enclosed || tally.prose > proseSoFar))))) {
                body = {std::min(body.start, sibling), std::max(body.end, node.end)};
                prose += tally.prose;
            }
        }
        // Text that stands directly in the parent is the same flow.
        std::size_t inChildren = 0;
        for (const NodeId child : tree.children(outer))
            inChildren += tallies[child].prose;
        if (!enclosed && tallies[outer].prose > inChildren && tallies[outer].prose - inChildren > prose / 4)
            body = {outer, tree[outer].end};
    }
    return body;
}

/// Dates, counters and calls to share stand as loose labels before the first sentence and after the last.
template <class Iterator>
void trimLabels(Iterator first, const Iterator& last) {
    for (; first != last; ++first) {
        if (first->furniture || first->kind == BlockKind::Heading)
            continue;
        if (proseIn(*first) > 0 || first->kind == BlockKind::ListItem || endsAsSentence(first->text))
            return;
        first->furniture = true;
    }
}

} // namespace

bool isOneOfManyEntries(const Tree& tree, NodeId seed, const std::vector<Passage>& passages) {
    const std::vector<Tally> tallies = talliesOf(tree, passages);
    const std::vector<bool> hasLinkLine = linkLineHolders(tree, passages);
    for (NodeId id = seed; id != 0; id = tree[id].parent) {
        std::size_t entries = 0;
        std::size_t prose = 0;
        for (const NodeId sibling : tree.children(tree[id].parent)) {
            if (alike(tree[sibling], tree[id]) && hasLinkLine[sibling] && tallies[sibling].prose > 0) {
                ++entries;
                prose += tallies[sibling].prose;
            }
        }
        const bool moulded = tree[id].has("class") || tree[id].name != "div";
        if (moulded && hasLinkLine[id] && entries >= fewestTeasers && 2 * tallies[id].prose < prose)
            return true;
    }
    return false;
}

void narrowToArticle(const Tree& tree, NodeId seed, std::vector<Passage>& passages) {
    markTeasers(tree, seed, passages);
    const Span body = bodyAround(tree, seed, passages);
    // Manuals call their pages articles too, and the links among their code are references, not advertisements.
    const bool technical = std::any_of(passages.begin(), passages.end(), [&](const Passage& passage) {
        return passage.kind == BlockKind::Code && body.contains(passage.node);
    });
    bool inBodyOrOverIt = false;
    for (auto passage = passages.rbegin(); passage != passages.rend(); ++passage) {
        const bool heading = passage->kind == BlockKind::Heading;
        // The heading of the body's first section may stand just outside it.
        const bool leadsIn = heading && inBodyOrOverIt && tree[body.start].parent == tree[passage->node].parent;
        inBodyOrOverIt = body.contains(passage->node);
        passage->furniture |= !(inBodyOrOverIt || leadsIn) || (!heading && !technical && isLinkLine(*passage));
    }
    if (technical)
        return;
    trimLabels(passages.begin(), passages.end());
    trimLabels(passages.rbegin(), passages.rend());
}

} // namespace chunkscope::html
