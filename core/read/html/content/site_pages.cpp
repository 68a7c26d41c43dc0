#include "core/read/html/content/site_pages.h"

#include "core/read/html/content/tallies.h"
#include "core/read/html/view/names.h"
#include "core/read/inline_marks.h"
#include "core/text/pattern.h"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace chunkscope::html {

namespace {

/// A page has a site around it if this many links of its menus and footers were found.
constexpr std::size_t fewestSiteLinks = 5;
/// In letters. Shops repeat even short texts for each screen size; elsewhere a repeated sentence may be meant.
constexpr std::size_t shortestCopyInShop = 60;
constexpr std::size_t shortestCopy = 150;
/// A link of at most this many letters that occurs this often is a button, such as "Read more".
constexpr std::size_t longestButton = 25;
constexpr std::size_t fewestButtonRepeats = 3;
constexpr std::size_t longestSectionTitle = 60;
/// Prose with more letters stays even above the page's title.
constexpr std::size_t longestNotice = 80;

class SitePage {
public:
    SitePage(const Tree& tree, const Passage* title, std::vector<Passage>& passages)
        : tree_(tree), title_(title), passages_(passages) {}

    /// Labels and offers stand above the title. Where a quarter of the page does, that heading is not its title.
    void markAboveTitle() {
        if (title_ == nullptr)
            return;
        const std::span above(passages_.data(), static_cast<std::size_t>(title_ - passages_.data()));
        std::size_t letters = 0;
        for (const Passage& passage : above)
            letters += passage.furniture ? 0 : passage.letters;
        if (4 * letters < talliesOf(tree_, passages_)[0].letters)
            for (Passage& passage : above)
                passage.furniture |= proseIn(passage) <= longestNotice;
    }

    /// Sections whose titles say that they lead to other pages. Only English titles are known.
    void markSuggestions() {
        static const Pattern suggestion(
            R"((?i)^(?:(?:related|similar|recommended) (?:products?|items|posts|articles|stories|content|for you)\b|)"
            R"(recently viewed|frequently bought|(?:subscribe to|sign up for|join) our (?:newsletter|mailing list)|)"
            R"((?:our )?(?:latest|recent) (?:posts|articles|blog)|pairs? well|complete (?:the|your) (?:look|set))|)"
            R"(\byou (?:may|might|will) (?:also )?(?:like|love|enjoy|be interested)|also (?:bought|viewed|purchased))");
        const std::vector<Tally> tallies = talliesOf(tree_, passages_);
        std::vector<bool> sections(tree_.size());
        const Passage* before = nullptr;
        for (const Passage& passage : passages_) {
            if (passage.furniture)
                continue;
            if (before != nullptr && &passage != title_ && passage.letters <= longestSectionTitle &&
                suggestion.find(withoutFurniture(passage.text)) && !tree_.holds(passage.node, before->node)) {
                // The section is the largest element that this title opens.
                NodeId section = passage.node;
                while (!tree_.holds(tree_[section].parent, before->node))
                    section = tree_[section].parent;
                sections[section] = 2 * tallies[section].letters < tallies[0].letters && !holdsTitle(section) &&
                                    (passage.kind == BlockKind::Heading || tallies[section].linkLetters > 0);
            }
            before = &passage;
        }
        markInside(tree_, std::move(sections), passages_);
    }

    /// Customers' reviews are to a product what readers' comments are to an article.
    void markReviews() {
        constexpr std::string_view words = "review reviews testimonial testimonials";
        const std::vector<Tally> tallies = talliesOf(tree_, passages_);
        std::vector<bool> reviews(tree_.size());
        for (NodeId id = 1; id < tree_.size(); ++id)
            reviews[id] = tallies[id].passages > 0 && 5 * tallies[id].prose <= 4 * tallies[0].prose &&
                          !holdsTitle(id) &&
                          (hasWord(tree_[id].attribute("class"), words) || hasWord(tree_[id].attribute("id"), words));
        markInside(tree_, std::move(reviews), passages_);
    }

    void markButtons(std::size_t fewestRepeats) {
        const auto isShortLink = [](const Passage& passage) {
            return !passage.furniture && passage.kind == BlockKind::Paragraph && passage.letters <= longestButton &&
                   isLinkLine(passage) && passage.text.find_first_of("0123456789") == std::string::npos;
        };
        std::unordered_map<std::string_view, std::size_t> repeats;
        for (const Passage& passage : passages_)
            if (isShortLink(passage))
                ++repeats[passage.text];
        for (Passage& passage : passages_)
            passage.furniture |= isShortLink(passage) && repeats[passage.text] >= fewestRepeats;
    }

    /// Templates write a text once for each screen size, and style sheets show one of them.
    void markCopies(std::size_t shortest) {
        std::unordered_set<std::string_view> seen;
        for (Passage& passage : passages_)
            if (!passage.furniture && passage.kind == BlockKind::Paragraph && passage.letters >= shortest)
                passage.furniture = !seen.insert(passage.text).second;
    }

private:
    bool holdsTitle(NodeId id) const { return title_ != nullptr && tree_.holds(id, title_->node); }

    const Tree& tree_;
    const Passage* title_;
    std::vector<Passage>& passages_;
};

} // namespace

void trimSitePage(const Tree& tree, PageKind kind, const Passage* title, std::vector<Passage>& passages) {
    const auto siteLinks =
        std::ranges::count_if(passages, [](const Passage& p) { return p.furniture && isLinkLine(p); });
    const bool isManual =
        std::ranges::any_of(passages, [](const Passage& p) { return p.kind == BlockKind::Code && !p.furniture; });
    if (static_cast<std::size_t>(siteLinks) < fewestSiteLinks || !tree.facts().hasScripts || isManual)
        return;
    const bool isProduct = kind == PageKind::Product;
    SitePage page(tree, title, passages);
    page.markAboveTitle();
    page.markSuggestions();
    if (isProduct)
        page.markReviews();
    page.markButtons(isProduct ? 1 : fewestButtonRepeats);
    page.markCopies(isProduct ? shortestCopyInShop : shortestCopy);
}

} // namespace chunkscope::html
