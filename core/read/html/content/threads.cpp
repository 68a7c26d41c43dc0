#include "core/read/html/content/threads.h"

#include "core/read/html/content/tallies.h"
#include "core/read/html/view/names.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <map>
#include <span>
#include <unordered_set>

namespace chunkscope::html {

namespace {

constexpr std::string_view postWords = "post posts message comment reply answer postbody postcontent postbit topic";
constexpr std::string_view authorWords = "user username author poster member creator";
constexpr std::string_view profileWords = "u user users member members memberlist profile";

/// The posts' texts hold at least this share of a thread's prose.
constexpr double postsShare = 0.5;
/// An element inside the posts is taken for their text if it keeps this share of their prose.
constexpr double textShare = 0.8;
/// In letters. A longer line is no name or date, and a longer linked heading is a teaser's headline.
constexpr std::size_t longestName = 30;
/// Prose of this length stays even outside the posts' texts: an opening post may have a mould of its own.
constexpr std::size_t shortestLooseText = 80;

/// The outermost elements of one mould, with their sums.
struct Group {
    std::vector<NodeId> elements;
    std::size_t prose = 0;
    std::size_t letters = 0;
    std::size_t elementsWithProse = 0;
};

struct Post {
    NodeId whole = 0;
    NodeId text = 0;
};

class Thread {
public:
    Thread(const Tree& tree, PageKind kind, std::vector<Passage>& passages)
        : tree_(tree), kind_(kind), passages_(passages), tallies_(talliesOf(tree, passages)) {}

    /// Many moulds fit a thread's posts, from their frames inwards. The innermost that keeps their prose is their text.
    std::vector<Post> findPosts() const {
        std::vector<Group> fitting;
        std::size_t mostProse = 0;
        for (auto& [mould, group] : groups()) {
            if (group.elementsWithProse < 2 || !isShare(group.prose, postsShare, tallies_[0].prose) || !arePosts(group))
                continue;
            mostProse = std::max(mostProse, group.prose);
            fitting.push_back(std::move(group));
        }
        std::erase_if(fitting, [&](const Group& group) { return !isShare(group.prose, textShare, mostProse); });
        return fitting.empty() ? std::vector<Post>() : postsOf(*std::ranges::min_element(fitting, {}, &Group::letters));
    }

    void narrowTo(const std::vector<Post>& posts) {
        std::vector<bool> stays(passages_.size());
        std::unordered_set<std::string_view> said;
        for (const Post& post : posts) {
            const Passage* author = authorOf(post);
            bool hasDate = false;
            for (Passage& passage : passagesIn(post.whole)) {
                const bool inText = tree_.holds(post.text, passage.node);
                const bool isDate = !inText && !hasDate && passage.letters <= longestName && holdsTime(passage);
                hasDate |= isDate;
                // What a reply quotes from an earlier post would be found twice.
                const bool repeats =
                    inText && !said.insert(passage.text).second && isInside(passage, post.text, "blockquote", "quote");
                const bool isNote = &passage == author || isDate;
                passage.furniture =
                    isNote ? passage.kind == BlockKind::Furniture
                           : passage.furniture || repeats || isInside(passage, post.whole, "", "signature sig");
                // A name that is set as a heading would open a section for each post.
                if (isNote && passage.kind != BlockKind::Furniture)
                    passage.kind = BlockKind::Paragraph;
                stays[static_cast<std::size_t>(&passage - passages_.data())] = inText || isNote;
            }
        }
        bool isPastTitle = false;
        for (std::size_t i = 0; i < passages_.size(); ++i) {
            Passage& passage = passages_[i];
            isPastTitle |= stays[i] || (passage.kind == BlockKind::Heading && passage.level == 1);
            const bool isLooseText = isPastTitle && passage.node < tree_[posts.back().text].end &&
                                     passage.kind != BlockKind::Table && proseIn(passage) > shortestLooseText;
            passage.furniture |= !stays[i] && !isLooseText;
        }
    }

private:
    static bool isShare(std::size_t part, double share, std::size_t whole) {
        return static_cast<double>(part) >= share * static_cast<double>(whole);
    }

    std::map<Mould, Group> groups() const {
        std::map<Mould, Group> found;
        for (NodeId id = 1; id < tree_.size(); ++id) {
            const Mould mould = tallies_[id].passages > 0 ? mouldOf(tree_[id]) : Mould();
            if (mould.second.empty())
                continue;
            Group& group = found[mould];
            if (!group.elements.empty() && tree_.holds(group.elements.back(), id))
                continue;
            group.elements.push_back(id);
            group.prose += tallies_[id].prose;
            group.letters += tallies_[id].letters;
            group.elementsWithProse += tallies_[id].prose > 0 ? 1 : 0;
        }
        return found;
    }

    /// A whole post is the largest element around its text that holds no other post's.
    std::vector<Post> postsOf(const Group& group) const {
        const std::vector<NodeId>& texts = group.elements;
        std::vector<Post> posts;
        for (std::size_t i = 0; i < texts.size(); ++i) {
            const auto holdsAnother = [&](NodeId id) {
                return (i > 0 && tree_.holds(id, texts[i - 1])) ||
                       (i + 1 < texts.size() && tree_.holds(id, texts[i + 1]));
            };
            NodeId whole = texts[i];
            while (!holdsAnother(tree_[whole].parent))
                whole = tree_[whole].parent;
            posts.push_back({whole, texts[i]});
        }
        return posts;
    }

    std::span<Passage> passagesIn(NodeId id) const {
        const auto first = std::ranges::partition_point(passages_, [&](const Passage& p) { return p.lastNode < id; });
        const auto end =
            std::find_if(first, passages_.end(), [&](const Passage& p) { return p.lastNode >= tree_[id].end; });
        return {first, end};
    }

    /// Whether an element between the passage and `outer` has this tag, or one of these words in its class.
    bool isInside(const Passage& passage, NodeId outer, std::string_view tag, std::string_view words) const {
        for (NodeId id = passage.node; id > outer; id = tree_[id].parent)
            if (tree_[id].name == tag || hasWord(tree_[id].attribute("class"), words))
                return true;
        return false;
    }

    bool holdsTime(const Passage& passage) const {
        return tree_[passage.node].name == "time" || tree_[tree_[passage.lastNode].parent].name == "time";
    }

    /// The line beside a post's text that names who wrote it, if there is one. A lone letter stands for a portrait.
    const Passage* authorOf(const Post& post) const {
        for (const Passage& passage : passagesIn(post.whole)) {
            if (passage.letters < 2 || passage.letters > 2 * longestName || tree_.holds(post.text, passage.node))
                continue;
            for (NodeId id = passage.lastNode; id > post.whole; id = tree_[id].parent)
                if (hasWord(tree_[id].attribute("href"), profileWords))
                    return &passage;
            if (passage.letters <= longestName && !isDigit(pointAt(passage.text, 0)) &&
                isInside(passage, post.whole, "", authorWords))
                return &passage;
        }
        return nullptr;
    }

    /// Most of them must be called posts and have an author. A blog's front page has such entries too, but with
    /// headlines that lead elsewhere.
    bool arePosts(const Group& group) const {
        const auto isPost = [&](const Post& post) {
            bool isNamed = kind_ == PageKind::Thread;
            for (NodeId id = post.text; !isNamed && id >= post.whole; id = tree_[id].parent)
                isNamed =
                    hasWord(tree_[id].attribute("class"), postWords) || hasWord(tree_[id].attribute("id"), postWords);
            const bool isTeaser =
                kind_ != PageKind::Thread && std::ranges::any_of(passagesIn(post.whole), [&](const Passage& p) {
                    return p.kind == BlockKind::Heading && p.letters > longestName && isLinkLine(p) &&
                           !p.text.starts_with("Re:");
                });
            return isNamed && !isTeaser && authorOf(post) != nullptr;
        };
        return 4 * static_cast<std::size_t>(std::ranges::count_if(postsOf(group), isPost)) >= 3 * group.elements.size();
    }

    const Tree& tree_;
    PageKind kind_;
    std::vector<Passage>& passages_;
    std::vector<Tally> tallies_;
};

} // namespace

bool narrowToPosts(const Tree& tree, PageKind kind, std::vector<Passage>& passages) {
    if (kind == PageKind::Product)
        return false;
    Thread thread(tree, kind, passages);
    const std::vector<Post> posts = thread.findPosts();
    if (!posts.empty())
        thread.narrowTo(posts);
    return !posts.empty();
}

} // namespace chunkscope::html
