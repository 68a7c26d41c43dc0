#include "core/read/html/content/page_kind.h"

#include "core/base/utf8.h"
#include "core/read/html/view/names.h"

namespace chunkscope::html {

PageKind declaredKind(const Tree& tree) {
    std::string types(tree.facts().linkedData);
    std::string openGraphType;
    bool hasPublishingTime = false;
    bool hasByline = false;
    std::size_t entries = 0;
    for (NodeId id = 0; id < tree.size(); ++id) {
        const Node node = tree[id];
        if (node.has("itemtype"))
            types.append(node.attribute("itemtype")).append("\"");
        if (node.name == "meta") {
            const std::string_view key = node.attribute(node.has("property") ? "property" : "name");
            hasPublishingTime |= key == "article:published_time";
            if (key == "og:type")
                openGraphType += asciiLower(node.attribute("content"));
        }
        if (node.name == "body" && hasName(node.attribute("class"), "single-product template-product"))
            openGraphType += "product";
        entries += hasWord(node.attribute("class"), "hentry") ? 1 : 0;
        hasByline |= hasWord(node.attribute("class"), "byline");
    }
    const auto hasType = [&](const std::string& name) {
        return contains(types, '"' + name + '"') || contains(types, '/' + name + '"');
    };
    if (hasType("DiscussionForumPosting") || hasType("QAPage"))
        return PageKind::Thread;
    if (contains(types, "NewsArticle\"") || hasType("BlogPosting"))
        return PageKind::Article;
    // A review names its product too.
    if (contains(openGraphType, "product") ||
        ((hasType("Product") || hasType("ProductGroup")) && !hasPublishingTime && !hasType("Article") &&
         !hasType("ItemList") && !hasType("CollectionPage")))
        return contains(openGraphType, "group") ? PageKind::Other : PageKind::Product;
    if (hasPublishingTime || (hasByline && entries <= 1))
        return PageKind::Article;
    return contains(openGraphType, "article") || entries == 1 ? PageKind::MaybeArticle : PageKind::Other;
}

} // namespace chunkscope::html
