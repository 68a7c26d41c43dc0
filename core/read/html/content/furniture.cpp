#include "core/read/html/content/furniture.h"

#include "core/base/utf8.h"
#include "core/read/html/content/article.h"
#include "core/read/html/content/page_kind.h"
#include "core/read/html/content/roles.h"
#include "core/read/html/content/site_pages.h"
#include "core/read/html/content/tallies.h"
#include "core/read/html/content/threads.h"
#include "core/read/html/view/names.h"
#include "core/read/html/view/panels.h"

#include <algorithm>
#include <utility>

namespace chunkscope::html {

namespace {

/// What prose counts for, in the search for the content, inside an element that is marked as furniture.
constexpr double markedWeight = 0.25;
constexpr double commentWeight = 0.05;
constexpr double dialogWeight = 0.01;
/// And in one that calls itself an article's body.
constexpr double declaredBodyWeight = 2;
/// An article has at least this much prose in one place. A page with less is read as any other.
constexpr std::size_t shortestArticle = 150;
/// A page that is not surely an article is read as one if the body has this share of its own prose.
constexpr double articleShare = 0.6;
/// A link with this many letters may be the headline of another page.
constexpr std::size_t shortestHeadline = 30;
/// A link farm has this many lines and this share of its letters in links. Less than the last share is running text.
constexpr std::size_t fewestFarmLines = 3;
constexpr double farmLinkShare = 0.7;
constexpr double textLinkShare = 0.25;
/// A page with less prose than this, and more letters in lists of links than outside them, is an index of those.
constexpr std::size_t mostProseOfIndex = 450;

class Page {
public:
    Page(const Tree& tree, std::vector<Passage>& passages)
        : tree_(tree), passages_(passages), all_(talliesOf(tree, passages)), roles_(tree.size()) {
        for (NodeId id = 0; id < tree.size(); ++id)
            if (all_[id].passages > 0)
                roles_[id] = roleOf(tree, id);
    }

    void mark(PageKind kind) {
        const std::vector<bool> unmarked = furnitureFlags();
        if (kind != PageKind::Article && kind != PageKind::MaybeArticle) {
            seed_ = densestProse(false);
            markAsDocument(kind);
            return;
        }
        seed_ = densestProse(true);
        const bool hasOneBody = all_[seed_].prose >= shortestArticle && !isInside(seed_, Role::Comments) &&
                                !isOneOfManyEntries(tree_, seed_, passages_);
        if (hasOneBody && kind == PageKind::Article) {
            markAsArticle();
            return;
        }
        markAsDocument(kind);
        if (!hasOneBody)
            return;
        // A landing page may call itself an article, but has most of its own text in sections outside any one body.
        const std::vector<bool> asDocument = furnitureFlags();
        const auto documentProse = static_cast<double>(ownProse());
        setFurnitureFlags(unmarked);
        markAsArticle();
        if (static_cast<double>(ownProse()) < articleShare * documentProse)
            setFurnitureFlags(asDocument);
    }

private:
    void markAsArticle() {
        Passage* const title = titlePassage();
        markByRole(true, title);
        narrowToArticle(tree_, seed_, passages_);
        finish(title);
    }

    void markAsDocument(PageKind kind) {
        Passage* const title = titlePassage();
        markByRole(false, title);
        markOutsideMain();
        markLinkFarms();
        if (!narrowToPosts(tree_, kind, passages_))
            trimSitePage(tree_, kind, title, passages_);
        finish(title);
    }

    std::vector<bool> furnitureFlags() const {
        std::vector<bool> flags;
        flags.reserve(passages_.size());
        for (const Passage& passage : passages_)
            flags.push_back(passage.furniture);
        return flags;
    }

    void setFurnitureFlags(const std::vector<bool>& flags) {
        for (std::size_t i = 0; i < passages_.size(); ++i)
            passages_[i].furniture = flags[i];
    }

    /// The prose that is left, without readers' comments and without teasers, which follow or start with a link.
    std::size_t ownProse() const {
        std::size_t prose = 0;
        bool afterLink = false;
        for (const Passage& passage : passages_) {
            const bool isOwn =
                tree_.holds(seed_, passage.node) ||
                (!afterLink && passage.linkLetters < shortestHeadline && !isInside(passage.node, Role::Comments));
            prose += !passage.furniture && isOwn ? proseIn(passage) : 0;
            if (passage.kind == BlockKind::Heading || passage.linkLetters >= shortestHeadline)
                afterLink = isLinkLine(passage);
        }
        return prose;
    }

    void finish(Passage* title) {
        markOrphanedHeadings();
        const bool nothingLeft =
            std::all_of(passages_.begin(), passages_.end(), [](const Passage& p) { return p.furniture; });
        if (nothingLeft)
            for (Passage& passage : passages_)
                passage.furniture = passage.kind == BlockKind::Furniture;
        if (title != nullptr)
            title->furniture = false;
    }

    /// The element with the most prose in its own paragraphs. What holds it is not furniture, whatever it is called.
    NodeId densestProse(bool article) const {
        std::vector<double> weights(tree_.size(), 1);
        std::vector<NodeId> holders(tree_.size()); // the element whose flow a node's text is part of
        for (NodeId id = 1; id < tree_.size(); ++id) {
            const Node& node = tree_[id];
            const bool wrapper = all_[id].passages <= 1 || isAmong(node.name, "p ul ol li dl dd blockquote");
            holders[id] = wrapper ? holders[node.parent] : id;
            weights[id] = weights[node.parent];
            if (roles_[id] == Role::Comments && article)
                weights[id] = commentWeight;
            else if (roles_[id] == Role::Declared &&
                     (node.name == "dialog" || contains(node.attribute("role"), "dialog")))
                weights[id] = dialogWeight;
            else if (roles_[id] >= Role::Named)
                weights[id] *= markedWeight;
            else if (all_[id].passages > 0 && weights[id] > commentWeight && (isMain(node) || isArticleBody(node)))
                weights[id] = isMain(node) ? 1 : std::min(declaredBodyWeight, weights[id] * declaredBodyWeight);
        }
        std::vector<double> scores(tree_.size());
        for (const Passage& passage : passages_)
            scores[holders[passage.node]] += weights[passage.node] * static_cast<double>(proseIn(passage));
        return static_cast<NodeId>(std::max_element(scores.begin(), scores.end()) - scores.begin());
    }

    /// The last top heading before the content starts, unless it is a link such as a site's name.
    Passage* titlePassage() const {
        Passage* title = nullptr;
        for (Passage& passage : passages_) {
            if (tree_.holds(seed_, passage.node) && proseIn(passage) > 0)
                return title;
            if (passage.kind == BlockKind::Heading && passage.level == 1 && !isInDeclaredFurniture(passage.node) &&
                (!isLinkLine(passage) || isNearSeed(passage.node)))
                title = &passage;
        }
        return nullptr;
    }

    bool isInside(NodeId id, Role role) const {
        while (id != 0 && roles_[id] != role)
            id = tree_[id].parent;
        // A wrapper of the whole page may be named for anything that it holds.
        return id != 0 && (tree_[tree_[id].parent].name != "body" || all_[id].headings != all_[0].headings);
    }

    bool isInDeclaredFurniture(NodeId id) const {
        for (; !tree_.holds(id, seed_); id = tree_[id].parent)
            if (roles_[id] == Role::Declared)
                return true;
        return false;
    }

    /// The header of one entry among many holds its headline, and is no banner of the site.
    bool isInEntry(NodeId id) const {
        while (id != 0 && !isAmong(tree_[id].name, "article li"))
            id = tree_[id].parent;
        return id != 0;
    }

    /// A comment section that has a box to write in, and little text, is only the form.
    bool holdsTextBox(NodeId id) const {
        for (NodeId at = id; at < tree_[id].end; ++at)
            if (tree_[at].name == "textarea")
                return true;
        return false;
    }

    bool isNearSeed(NodeId id) const { return all_[tree_.commonAncestor(id, seed_)].letters < 2 * all_[seed_].letters; }

    /// The part of a page that is not an article which holds its content: `main`, or else the closest element around
    /// the seed that has most of the prose.
    NodeId contentArea() const {
        for (NodeId id = seed_; id != 0; id = tree_[id].parent)
            if (isMain(tree_[id]))
                return id;
        NodeId area = seed_;
        while (area != 0 && 4 * all_[area].prose < 3 * all_[0].prose)
            area = tree_[area].parent;
        return area;
    }

    /// Around an article every sign is believed; inside it, headings, code and tables outweigh the weak ones.
    bool isFurnitureOfArticle(NodeId id) const {
        const Tally& tally = all_[id];
        const bool weak = roles_[id] == Role::Banner || roles_[id] == Role::Trimming;
        return !weak || !tree_.holds(seed_, id) || (!tally.onlyHeadings() && tally.codeAndTables == 0);
    }

    /// On any other page, a name is believed only at the page's edge, or of what does not read as text.
    bool isFurnitureOfDocument(NodeId id, NodeId area, const Passage* title) const {
        const Tally& tally = all_[id];
        const bool atEdge = !tree_.holds(area, id) || tree_[tree_[id].parent].name == "body";
        const bool linked = tally.linkShare() > textLinkShare;
        switch (roles_[id]) {
        case Role::Contents:
            return all_[0].prose - tally.prose >= std::min(tally.letters, mostProseOfIndex);
        case Role::Banner:
            if (title != nullptr && tree_.holds(id, title->node))
                return tally.prose == 0 && linked;
            if (tally.linkedHeadings > 0 && isInEntry(id))
                return false;
            return tally.prose == 0 && (linked || (atEdge && !tally.onlyHeadings()));
        case Role::Named:
            // What holds the title with its introduction, or with most of the prose, is only named after a neighbour.
            if (title != nullptr && tree_.holds(id, title->node) && tally.prose > 0 &&
                (!linked || 2 * tally.prose > all_[0].prose))
                return false;
            return linked ||
                   (!tally.onlyHeadings() && (tally.prose == 0 || (atEdge && 2 * tally.prose <= all_[0].prose)));
        case Role::Comments:
            return tally.prose < mostProseOfIndex && holdsTextBox(id);
        default:
            return false;
        }
    }

    /// The button that opens an answer of an accordion is its question.
    bool isQuestion(NodeId id) const {
        const Node node = tree_[id];
        if (node.name != "button" && node.attribute("role") != "button")
            return false;
        NodeId outer = id;
        while (outer != 0 && all_[tree_[outer].parent].letters == all_[id].letters)
            outer = tree_[outer].parent;
        const NodeId answer = tree_.nextElement(outer);
        return answer != 0 && all_[answer].linkShare() < textLinkShare &&
               (hasWord(node.attribute("class"), "accordion collapsible faq question")
                    ? all_[answer].letters > 0
                    : all_[answer].prose > 0 && (isSwitch(node) || trimmed(tree_[node.end - 1].text).ends_with('?')));
    }

    /// What is declared furniture may still be a heading that works as a button, or an example set aside.
    bool isContentDespiteRole(NodeId id, NodeId area) const {
        const Tally& tally = all_[id];
        return tree_.holds(area, id) && (isQuestion(id) || (tally.onlyHeadings() && !tree_[id].traits.block) ||
                                         (tally.codeAndTables > 0 && tally.linkShare() < textLinkShare));
    }

    void markByRole(bool article, const Passage* title) {
        const NodeId area = contentArea();
        std::vector<bool> marked(tree_.size());
        for (NodeId id = 1; id < tree_.size(); ++id) {
            marked[id] = marked[tree_[id].parent];
            if (marked[id] || roles_[id] == Role::None || (tree_.holds(id, seed_) && all_[seed_].prose > 0))
                continue;
            if (roles_[id] == Role::Declared)
                marked[id] = !isContentDespiteRole(id, area);
            else
                marked[id] = article ? isFurnitureOfArticle(id) : isFurnitureOfDocument(id, area, title);
        }
        for (Passage& passage : passages_)
            passage.furniture |= marked[passage.node];
    }

    void markOutsideMain() {
        const std::vector<Tally> left = talliesOf(tree_, passages_);
        for (NodeId id = 0; id < tree_.size(); ++id) {
            if (!isMain(tree_[id]) || left[id].passages == 0 || 2 * left[id].prose < left[0].prose)
                continue;
            for (Passage& passage : passages_)
                passage.furniture |= !tree_.holds(id, passage.node);
            return;
        }
    }

    /// Runs of lines that are all links. One that a heading or a sentence of the content introduces is content too.
    void markLinkFarms() {
        const std::vector<Tally> left = talliesOf(tree_, passages_);
        const NodeId area = contentArea();
        std::vector<NodeId> farmOf(tree_.size());
        std::size_t farmLetters = 0;
        for (NodeId id = 1; id < tree_.size(); ++id) {
            const Tally& tally = left[id];
            farmOf[id] = farmOf[tree_[id].parent];
            if (farmOf[id] == 0 && tally.prose == 0 && tally.linkShare() > farmLinkShare &&
                (tally.passages >= fewestFarmLines || (!tree_.holds(area, id) && tally.headings == 0))) {
                farmOf[id] = id;
                farmLetters += tally.letters;
            }
        }
        const bool index = farmLetters > left[0].letters - farmLetters;
        if (index && left[0].prose < mostProseOfIndex)
            return;
        bool proseSeen = false;
        bool introduced = false;
        NodeId farm = 0;
        for (Passage& passage : passages_) {
            if (passage.furniture)
                continue;
            const bool heading = passage.kind == BlockKind::Heading;
            if (farmOf[passage.node] == 0) {
                proseSeen |= proseIn(passage) > 0;
                introduced = heading || endsAsSentence(passage.text) || passage.kind == BlockKind::ListItem;
                continue;
            }
            if (std::exchange(farm, farmOf[passage.node]) != farmOf[passage.node])
                introduced |= heading;
            // On a page that is mostly links, those with whole sentences are its entries.
            const bool areEntries = index && left[farm].letters > shortestHeadline * left[farm].passages;
            passage.furniture = !areEntries && !(introduced && (proseSeen || index) && tree_.holds(area, farm));
        }
    }

    /// A heading over nothing but furniture is furniture.
    void markOrphanedHeadings() {
        constexpr int noHeading = 7;
        int nextLevel = 0; // of the next content: 0 at the end of the page
        bool furnitureFollows = false;
        for (auto passage = passages_.rbegin(); passage != passages_.rend(); ++passage) {
            const bool heading = passage->kind == BlockKind::Heading;
            if (heading && furnitureFollows && nextLevel <= passage->level)
                passage->furniture = true;
            if (passage->furniture) {
                furnitureFollows |= !heading && passage->kind != BlockKind::Furniture;
            } else {
                nextLevel = heading ? passage->level : noHeading;
                furnitureFollows = false;
            }
        }
    }

    const Tree& tree_;
    std::vector<Passage>& passages_;
    std::vector<Tally> all_; ///< from before anything was marked
    std::vector<Role> roles_;
    NodeId seed_ = 0;
};

} // namespace

void markFurniture(const Tree& tree, std::vector<Passage>& passages) {
    Page(tree, passages).mark(declaredKind(tree));
}

} // namespace chunkscope::html
