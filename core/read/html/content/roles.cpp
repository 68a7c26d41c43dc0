#include "core/read/html/content/roles.h"

#include "core/base/utf8.h"
#include "core/read/html/view/names.h"

#include <algorithm>
#include <unordered_map>

namespace chunkscope::html {

namespace {

constexpr std::string_view furnitureTags = "nav aside footer button select textarea dialog search noscript";
constexpr std::string_view furnitureRoles =
    "navigation contentinfo complementary search dialog alertdialog menu menubar toolbar button doc-toc";
constexpr std::string_view noteWords = "note notes footnote footnotes endnote endnotes sidenote admonition callout "
                                       "warning caution tip important example topic";

constexpr std::string_view furnitureWords =
    "nav navbar navbox navigation navheader navfooter topnav subnav sidenav menu submenu breadcrumb breadcrumbs crumbs "
    "pagination pager catlinks sidebar rail toolbar footer printfooter colophon skip skiplink editsection "
    "cookie cookies consent gdpr modal popup overlay paywall login signin signup subscribe subscription newsletter "
    "share shares sharing sharedaddy social follow related relatedposts recommended recommendations recirc "
    "recirculation trending popular promo promotion ad ads adv advert adverts advertisement advertising sponsor "
    "sponsored cta noprint facet facets filter filters refinements upsell upsells crosssell recommendation minicart";
constexpr std::string_view bannerWords = "header masthead banner topbar";
constexpr std::string_view commentWords = "comment comments commentlist respond replies discussion";
constexpr std::string_view trimmingWords =
    "byline author authors bio meta metadata date dateline timestamp published updated tags categories credit credits "
    "copyright caption gallery slideshow carousel player teaser widget kicker eyebrow disclaimer disclosure rating "
    "readmore next prev previous tooltip print";

/// A class that starts with one of these describes the page's state or subject: "has-sidebar", "tag-cookies".
constexpr std::string_view qualifiers = "has with without no not is tag category topic format type";

const std::unordered_map<std::string_view, Role>& rolesByWord() {
    static const auto table = [] {
        std::unordered_map<std::string_view, Role> roles;
        for (const auto& [words, role] : {std::pair{furnitureWords, Role::Named},
                                          {bannerWords, Role::Banner},
                                          {"toc", Role::Contents},
                                          {commentWords, Role::Comments},
                                          {trimmingWords, Role::Trimming}})
            forEachWord(words, [&roles, given = role](std::string_view word) { roles[word] = given; });
        return roles;
    }();
    return table;
}

Role roleOfNames(std::string_view names) {
    Role role = Role::None;
    forEachName(names, [&](const std::vector<std::string>& words) {
        // Utility classes carry conditions and values, and a quoted post is part of the text that quotes it.
        if (std::any_of(words.begin(), words.end(), [](const auto& word) { return isAmong(word, "embed var"); }))
            return;
        for (const std::string& word : words) {
            if (&word == words.data() ? isAmong(word, qualifiers) : isAmong(word, "has with no"))
                break;
            if (const auto found = rolesByWord().find(word); found != rolesByWord().end())
                role = std::max(role, found->second);
        }
    });
    return role;
}

/// Manuals make ids of their headings and entries, so that "cookies" or "navigation" is the subject there.
bool idNamesSubject(const Tree& tree, NodeId id) {
    const Node& node = tree[id];
    if (!isAmong(node.name, "div ul table form section") || hasWord(node.attribute("class"), "section sect chapter"))
        return true;
    NodeId first = id + 1;
    constexpr NodeId nodesBeforeHeading = 6;
    while (first < std::min(node.end, id + nodesBeforeHeading) && !tree[first].traits.block)
        ++first;
    return first < node.end && tree[first].traits.heading && !node.has("class") &&
           roleOfNames(node.attribute("id")) != Role::Comments;
}

} // namespace

bool isMain(const Node& node) {
    return node.name == "main" || node.attribute("role") == "main";
}

bool isArticleBody(const Node& node) {
    bool named = isAmong("articleBody", node.attribute("itemprop"));
    forEachName(node.attribute("class"), [&](const std::vector<std::string>& words) {
        named |= words.size() >= 2 && isAmong(words[words.size() - 2], "article entry story post") &&
                 isAmong(words.back(), "body content text");
    });
    return named;
}

Role roleOf(const Tree& tree, NodeId id) {
    const Node& node = tree[id];
    if (node.isText() || isMain(node) || isAmong(node.name, "html body pre code tr thead th"))
        return Role::None;
    const std::string_view ariaRole = node.attribute("role");
    const std::string_view classes = node.attribute("class");
    if (isAmong(node.name, "aside footer") &&
        (hasWord(classes, noteWords) || hasWord(ariaRole, noteWords) || tree[node.parent].name == "blockquote"))
        return Role::None;
    if (isAmong(node.name, furnitureTags) || isAmong(ariaRole, furnitureRoles) || node.has("aria-modal"))
        return Role::Declared;

    Role role = roleOfNames(classes);
    if (node.has("id") && !idNamesSubject(tree, id))
        role = std::max(role, roleOfNames(node.attribute("id")));
    if (node.name == "header" || ariaRole == "banner")
        role = std::max(role, Role::Banner);
    if (isAmong(node.name, "figcaption time form") || hasWord(node.attribute("itemprop"), "author date"))
        role = std::max(role, Role::Trimming);
    return role;
}

} // namespace chunkscope::html
