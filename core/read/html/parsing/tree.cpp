#include "core/read/html/parsing/tree.h"

#include "core/base/utf8.h"

#include <gumbo.h>

#include <algorithm>
#include <charconv>

namespace chunkscope::html {

namespace {

std::string_view nameOf(const GumboElement& element) {
    if (element.tag != GUMBO_TAG_UNKNOWN)
        return gumbo_normalized_tagname(element.tag);
    std::string_view written(element.original_tag.data, element.original_tag.length);
    written = written.substr(std::min<std::size_t>(written.size(), 1));
    written = written.substr(0, written.find_first_of(" >"));
    return written.empty() ? "span" : written;
}

std::string_view copyOf(std::string_view text, std::pmr::memory_resource& memory) {
    auto* copy = static_cast<char*>(memory.allocate(std::max<std::size_t>(text.size(), 1), 1));
    return {copy, text.copy(copy, text.size())};
}

std::span<const NameAndValue> attributesOf(const GumboElement& element, std::pmr::memory_resource& memory) {
    const std::size_t count = element.attributes.length;
    if (count == 0)
        return {};
    NameAndValue* pairs = std::pmr::polymorphic_allocator<NameAndValue>(&memory).allocate(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto* attribute = static_cast<const GumboAttribute*>(element.attributes.data[i]);
        std::construct_at(pairs + i, copyOf(attribute->name, memory), copyOf(attribute->value, memory));
    }
    return {pairs, count};
}

const GumboNode* parsed(std::string_view markup, std::pmr::memory_resource& memory) {
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0; // each one would keep a copy of the open elements
    options.userdata = &memory;
    options.allocator = [](void* resource, std::size_t size) {
        return static_cast<std::pmr::memory_resource*>(resource)->allocate(std::max<std::size_t>(size, 1),
                                                                           alignof(void*));
    };
    options.deallocator = [](void*, void*) {};
    return gumbo_parse_with_options(&options, markup.data(), markup.size())->root;
}

const GumboNode* childAt(const GumboNode* element, std::size_t index) {
    return static_cast<const GumboNode*>(element->v.element.children.data[index]);
}

/// The elements around the one with which a later piece resumes, from the root down.
std::vector<const GumboNode*> reopenedElements(const GumboNode* root) {
    std::vector<const GumboNode*> around;
    for (std::vector<const GumboNode*> pending{root}; !pending.empty() && around.empty();) {
        const GumboNode* node = pending.back();
        pending.pop_back();
        if (node->type != GUMBO_NODE_ELEMENT)
            continue;
        if (gumbo_get_attribute(&node->v.element.attributes, resumingAttribute) != nullptr)
            for (; node != root; node = node->parent)
                around.push_back(node->parent);
        for (std::size_t i = node->v.element.children.length; i-- > 0;)
            pending.push_back(childAt(node, i));
    }
    std::ranges::reverse(around);
    return around.empty() ? std::vector{root} : around;
}

} // namespace

bool Node::has(std::string_view attributeName) const {
    return std::any_of(attributes.begin(), attributes.end(), [&](const auto& a) { return a.first == attributeName; });
}

std::string_view Node::attribute(std::string_view attributeName) const {
    for (const auto& [key, value] : attributes)
        if (key == attributeName)
            return value;
    return {};
}

long Node::number(std::string_view attributeName, long otherwise) const {
    const std::string_view digits = trimmed(attribute(attributeName));
    int value = 0;
    return std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc{} ? value : otherwise;
}

Tree::Tree(std::string_view page, const LeanLimits& limits, const Work& work) {
    // Memory that is reserved and never written costs nothing, while growing would hold all nodes twice.
    nodes_.reserve(2 * static_cast<std::size_t>(std::ranges::count(page, '<')));
    nameIndex("");
    facts_ = writeLeanMarkup(page, limits, [this](std::string_view piece) { appendPiece(piece); }, work);
    for (NodeId id = size(); id-- > 1;)
        nodes_[nodes_[id].parent].end = std::max(nodes_[nodes_[id].parent].end, nodes_[id].end);
}

std::uint32_t Tree::nameIndex(std::string_view name) {
    if (const auto known = nameIndices_.find(name); known != nameIndices_.end())
        return known->second;
    names_.push_back({copyOf(name, memory_), traitsOf(name)});
    return nameIndices_[names_.back().text] = static_cast<std::uint32_t>(names_.size() - 1);
}

void Tree::appendPiece(std::string_view markup) {
    std::pmr::monotonic_buffer_resource parserMemory;
    const GumboNode* root = parsed(markup, parserMemory);
    std::vector<std::pair<const GumboNode*, NodeId>> pending;
    const auto queueChildren = [&](const GumboNode* element, NodeId id, const GumboNode* except) {
        for (std::size_t i = element->v.element.children.length; i-- > 0;) {
            const GumboNode* child = childAt(element, i);
            // Before an element that was opened again stand the empty ones that the parser made up, such as `head`.
            const bool isMadeUp = except != nullptr && i < except->index_within_parent &&
                                  child->type == GUMBO_NODE_ELEMENT && child->v.element.children.length == 0;
            if (child != except && !isMadeUp)
                pending.emplace_back(child, id);
        }
    };
    if (nodes_.empty()) {
        pending.emplace_back(root, 0);
    } else {
        // The elements that this piece opens again are those that the last one left open, as far as their names agree.
        std::vector<NodeId> open{size() - 1};
        while (open.back() != 0)
            open.push_back(nodes_[open.back()].parent);
        std::ranges::reverse(open);
        const std::vector<const GumboNode*> reopened = reopenedElements(root);
        std::size_t shared = 1;
        while (shared < std::min(open.size(), reopened.size()) &&
               (*this)[open[shared]].name == nameOf(reopened[shared]->v.element))
            ++shared;
        for (std::size_t i = 0; i < shared; ++i)
            queueChildren(reopened[i], open[i], i + 1 < shared ? reopened[i + 1] : nullptr);
    }

    while (!pending.empty()) {
        const auto [from, parent] = pending.back();
        pending.pop_back();
        Stored node{.parent = static_cast<std::uint32_t>(parent), .end = static_cast<std::uint32_t>(size() + 1)};
        if (from->type == GUMBO_NODE_ELEMENT) {
            const std::span<const NameAndValue> attributes = attributesOf(from->v.element, memory_);
            node.name = nameIndex(nameOf(from->v.element));
            node.content = attributes.data();
            node.contentSize = static_cast<std::uint32_t>(attributes.size());
            queueChildren(from, size(), nullptr);
        } else if (from->type == GUMBO_NODE_TEXT ||
                   (from->type == GUMBO_NODE_WHITESPACE && !isAmong((*this)[parent].name, "tr tbody table"))) {
            const std::string_view text = copyOf(from->v.text.text, memory_);
            node.content = text.data();
            node.contentSize = static_cast<std::uint32_t>(text.size());
        } else {
            continue;
        }
        nodes_.push_back(node);
    }
}

std::vector<std::uint32_t> Tree::dropContentOf(std::span<const NodeId> elements) {
    std::vector<std::uint32_t> newIds(size() + 1);
    std::vector<Stored> kept;
    auto emptied = elements.begin();
    for (NodeId id = 0; id < size();) {
        const bool isEmptied = emptied != elements.end() && *emptied == id;
        const NodeId next = isEmptied ? nodes_[*emptied++].end : id + 1;
        kept.push_back(nodes_[id]);
        for (; id < next; ++id)
            newIds[id] = static_cast<std::uint32_t>(kept.size() - 1);
    }
    newIds.back() = static_cast<std::uint32_t>(kept.size());
    for (Stored& node : kept) {
        node.parent = newIds[node.parent];
        node.end = newIds[node.end];
    }
    nodes_ = std::move(kept);
    return newIds;
}

NodeId Tree::commonAncestor(NodeId a, NodeId b) const {
    while (!holds(a, b))
        a = nodes_[a].parent;
    return a;
}

NodeId Tree::nextElement(NodeId id) const {
    for (NodeId next = nodes_[id].end; next < nodes_[nodes_[id].parent].end; ++next)
        if (!(*this)[next].isText())
            return next;
    return 0;
}

std::vector<NodeId> Tree::children(NodeId id) const {
    std::vector<NodeId> found;
    for (NodeId child = id + 1; child < nodes_[id].end; child = nodes_[child].end)
        if (!(*this)[child].isText())
            found.push_back(child);
    return found;
}

} // namespace chunkscope::html
