#include "core/read/html/view/panels.h"

#include "core/base/utf8.h"
#include "core/read/html/view/names.h"

namespace chunkscope::html {

namespace {

constexpr std::string_view panelWords = "accordion collapse collapsible faq faqs answer expand expandable expander "
                                        "spoiler tab tabs tabcontent pane disclosure";
constexpr std::string_view popUpWords =
    "menu nav dropdown modal dialog popup popover tooltip drawer cart search filter";

/// Whether most of what an element holds is text outside links.
bool holdsMostlyText(const Tree& tree, NodeId id) {
    std::size_t all = 0;
    std::size_t linked = 0;
    NodeId linkEnd = 0;
    for (NodeId at = id; at < tree[id].end; ++at) {
        const Node node = tree[at];
        if (node.name == "a" && node.has("href"))
            linkEnd = node.end;
        all += trimmed(node.text).size();
        linked += at < linkEnd ? trimmed(node.text).size() : 0;
    }
    return 2 * linked < all;
}

} // namespace

bool isSwitch(const Node& node) {
    return node.has("aria-expanded") || node.has("aria-controls") || node.has("data-toggle") ||
           node.has("data-bs-toggle");
}

Panels::Panels(const Tree& tree) : tree_(tree) {
    for (NodeId id = 1; id < tree.size(); ++id) {
        const Node node = tree[id];
        const bool clickable = isSwitch(node) || node.has("onclick") || node.name == "button";
        if (clickable || node.name == "dt") {
            // The button may stand inside a heading, which the panel then follows.
            const NodeId next = tree.nextElement(id);
            afterSwitches_.insert(next != 0 || !tree[node.parent].traits.heading ? next
                                                                                 : tree.nextElement(node.parent));
        }
        if (!clickable)
            continue;
        forEachWord(node.attribute("aria-controls"), [&](std::string_view name) { controlledIds_.insert(name); });
        for (const std::string_view attribute : {"href", "data-target", "data-bs-target"})
            if (node.attribute(attribute).starts_with('#'))
                controlledIds_.insert(node.attribute(attribute).substr(1));
    }
    controlledIds_.erase("");
}

bool Panels::isClosedPanel(NodeId id) const {
    const Node node = tree_[id];
    const std::string_view role = node.attribute("role");
    const std::string_view classes = node.attribute("class");
    if (role == "tabpanel" || node.attribute("hidden") == "until-found")
        return true;
    if (node.name == "dialog" || hasWord(role, popUpWords) || hasWord(classes, popUpWords))
        return false;
    const bool isNamed = hasWord(classes, panelWords) || hasWord(tree_[node.parent].attribute("class"), panelWords) ||
                         (role == "region" && node.has("aria-labelledby"));
    const bool isRest = hasWord(classes, "more") || hasWord(node.attribute("id"), "more");
    const bool opens = controlledIds_.contains(node.attribute("id")) || isRest ||
                       (node.traits.block && (isNamed || afterSwitches_.contains(id)));
    return opens && holdsMostlyText(tree_, id);
}

} // namespace chunkscope::html
