#include "core/read/html/content/roles.h"

#include "core/base/utf8.h"

#include <algorithm>
#include <unordered_map>

namespace chunkscope::html {

namespace {

constexpr std::string_view furnitureTags = "nav aside footer button select textarea dialog search noscript label";
constexpr std::string_view furnitureRoles =
    "navigation contentinfo complementary search dialog alertdialog menu menubar toolbar button doc-toc";
constexpr std::string_view noteWords = "note notes footnote footnotes endnote endnotes sidenote admonition callout "
                                       "warning caution tip important example topic";

constexpr std::string_view furnitureWords =
    "nav navbar navbox navigation navheader navfooter topnav subnav sidenav menu submenu breadcrumb breadcrumbs crumbs "
    "pagination pager catlinks sidebar rail toolbar footer printfooter colophon skip skiplink editsection linenos "
    "cookie cookies consent gdpr modal popup overlay paywall login signin signup subscribe subscription newsletter "
    "share shares sharing sharedaddy social follow related relatedposts recommended recommendations recirc "
    "recirculation trending popular promo promotion ad ads adv advert adverts advertisement advertising sponsor "
    "sponsored cta noprint";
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
            for (std::size_t at = 0; at < words.size();) {
                const std::size_t end = std::min(words.find(' ', at), words.size());
                roles[words.substr(at, end - at)] = role;
                at = end + 1;
            }
        return roles;
    }();
    return table;
}

/// Gives `visit` the words of each name in a list, in lower case: "siteNav top-bar" is {site, nav} and {top, bar}.
template <class Visit>
void forEachName(std::string_view names, Visit visit) {
    std::vector<std::string> words;
    char before = ' ';
    const auto isLower = [](char c) { return c >= 'a' && c <= 'z'; };
    const auto isUpper = [](char c) { return c >= 'A' && c <= 'Z'; };
    for (std::size_t at = 0; at <= names.size(); ++at) {
        const char c = at < names.size() ? names[at] : ' ';
        if (isLower(c) || isUpper(c)) {
            if (!(isLower(before) || isUpper(before)) || (isUpper(c) && isLower(before)))
                words.emplace_back();
            words.back() += isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
        } else if ((c == ' ' || c == '\n' || c == '\t') && !words.empty()) {
            visit(words);
            words.clear();
        }
        before = c;
    }
}

bool hasWord(std::string_view names, std::string_view list) {
    bool found = false;
    forEachName(names, [&](const auto& words) {
        found |= std::any_of(words.begin(), words.end(), [&](const std::string& word) { return isOneOf(word, list); });
    });
    return found;
}

Role roleOfNames(std::string_view names) {
    Role role = Role::None;
    forEachName(names, [&](const std::vector<std::string>& words) {
        // Utility classes carry conditions and values, and a quoted post is part of the text that quotes it.
        if (std::any_of(words.begin(), words.end(), [](const auto& word) { return isOneOf(word, "embed var"); }))
            return;
        for (const std::string& word : words) {
            if (&word == words.data() ? isOneOf(word, qualifiers) : isOneOf(word, "has with no"))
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
    if (!isOneOf(node.name, "div ul table form section") || hasWord(node.attribute("class"), "section sect chapter"))
        return true;
    NodeId first = id + 1;
    constexpr NodeId nodesBeforeHeading = 6;
    while (first < std::min(node.end, id + nodesBeforeHeading) && !tree[first].traits.block)
        ++first;
    return first < node.end && tree[first].traits.heading && !node.has("class") &&
           roleOfNames(node.attribute("id")) != Role::Comments;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

} // namespace

bool isControl(const Node& node) {
    return node.name == "button" || hasWord(node.attribute("class"), "editsection linenos");
}

bool isMain(const Node& node) {
    return node.name == "main" || node.attribute("role") == "main";
}

bool isArticleBody(const Node& node) {
    bool named = isOneOf("articleBody", node.attribute("itemprop"));
    forEachName(node.attribute("class"), [&](const std::vector<std::string>& words) {
        named |= words.size() >= 2 && isOneOf(words[words.size() - 2], "article entry story post") &&
                 isOneOf(words.back(), "body content text");
    });
    return named;
}

Role roleOf(const Tree& tree, NodeId id) {
    const Node& node = tree[id];
    if (node.isText() || isMain(node) || isOneOf(node.name, "html body pre code tr thead th"))
        return Role::None;
    const std::string_view ariaRole = node.attribute("role");
    const std::string_view classes = node.attribute("class");
    if (isOneOf(node.name, "aside footer") &&
        (hasWord(classes, noteWords) || hasWord(ariaRole, noteWords) || tree[node.parent].name == "blockquote"))
        return Role::None;
    if (isOneOf(node.name, furnitureTags) || isOneOf(ariaRole, furnitureRoles) || node.has("aria-modal"))
        return Role::Declared;

    Role role = roleOfNames(classes);
    if (node.has("id") && !idNamesSubject(tree, id))
        role = std::max(role, roleOfNames(node.attribute("id")));
    if (node.name == "header" || ariaRole == "banner")
        role = std::max(role, Role::Banner);
    if (isOneOf(node.name, "figcaption time form") || hasWord(node.attribute("itemprop"), "author date"))
        role = std::max(role, Role::Trimming);
    return role;
}

bool declaresArticle(const Tree& tree, std::string_view linkedData) {
    std::string types(linkedData);
    bool declared = false;
    std::size_t entries = 0;
    bool signedByAuthor = false;
    for (NodeId id = 0; id < tree.size(); ++id) {
        const Node& node = tree[id];
        if (node.has("itemtype"))
            types.append(node.attribute("itemtype")).append("\"");
        if (node.name == "meta") {
            const std::string_view key = node.attribute(node.has("property") ? "property" : "name");
            declared |= key == "article:published_time" ||
                        (key == "og:type" && asciiLower(node.attribute("content")) == "article");
        }
        entries += hasWord(node.attribute("class"), "hentry") ? 1 : 0;
        signedByAuthor |= hasWord(node.attribute("class"), "byline");
    }
    if (contains(types, "DiscussionForumPosting\"") || contains(types, "QAPage\""))
        return false;
    return declared || contains(types, "NewsArticle\"") || contains(types, "BlogPosting\"") || entries == 1 ||
           (entries == 0 && signedByAuthor);
}

} // namespace chunkscope::html
