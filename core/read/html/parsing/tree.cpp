#include "core/read/html/parsing/tree.h"

#include "core/base/utf8.h"

#include <gumbo.h>

#include <algorithm>
#include <charconv>

namespace chunkscope::html {

namespace {

using NameAndValue = std::pair<std::string_view, std::string_view>;

std::string_view nameOf(const GumboElement& element, std::pmr::memory_resource& memory) {
    if (element.tag != GUMBO_TAG_UNKNOWN)
        return gumbo_normalized_tagname(element.tag);
    std::string_view written(element.original_tag.data, element.original_tag.length);
    written = written.substr(std::min<std::size_t>(written.size(), 1));
    written = written.substr(0, written.find_first_of(" >"));
    if (written.empty())
        return "span";
    auto* copy = static_cast<char*>(memory.allocate(written.size(), 1));
    return {copy, written.copy(copy, written.size())};
}

std::span<const NameAndValue> attributesOf(const GumboElement& element, std::pmr::memory_resource& memory) {
    const std::size_t count = element.attributes.length;
    if (count == 0)
        return {};
    NameAndValue* pairs = std::pmr::polymorphic_allocator<NameAndValue>(&memory).allocate(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto* attribute = static_cast<const GumboAttribute*>(element.attributes.data[i]);
        std::construct_at(pairs + i, attribute->name, attribute->value);
    }
    return {pairs, count};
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

Tree::Tree(std::string_view markup) {
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0; // each one would keep a copy of the open elements
    options.userdata = &memory_;
    options.allocator = [](void* memory, std::size_t size) {
        return static_cast<std::pmr::memory_resource*>(memory)->allocate(std::max<std::size_t>(size, 1),
                                                                         alignof(void*));
    };
    options.deallocator = [](void*, void*) {};
    const GumboOutput* output = gumbo_parse_with_options(&options, markup.data(), markup.size());

    std::vector<std::pair<const GumboNode*, NodeId>> pending{{output->root, 0}};
    while (!pending.empty()) {
        const auto [parsed, parent] = pending.back();
        pending.pop_back();
        const NodeId id = nodes_.size();
        Node node{.parent = parent, .end = id + 1};
        if (parsed->type == GUMBO_NODE_ELEMENT) {
            const GumboElement& element = parsed->v.element;
            node.name = nameOf(element, memory_);
            node.traits = traitsOf(node.name);
            node.attributes = attributesOf(element, memory_);
            for (std::size_t i = element.children.length; i-- > 0;)
                pending.emplace_back(static_cast<const GumboNode*>(element.children.data[i]), id);
        } else if (parsed->type == GUMBO_NODE_TEXT || parsed->type == GUMBO_NODE_WHITESPACE) {
            node.text = parsed->v.text.text;
        }
        nodes_.push_back(node);
    }
    for (NodeId id = size(); id-- > 1;)
        nodes_[nodes_[id].parent].end = std::max(nodes_[nodes_[id].parent].end, nodes_[id].end);
}

NodeId Tree::commonAncestor(NodeId a, NodeId b) const {
    while (!holds(a, b))
        a = nodes_[a].parent;
    return a;
}

std::vector<NodeId> Tree::children(NodeId id) const {
    std::vector<NodeId> found;
    for (NodeId child = id + 1; child < nodes_[id].end; child = nodes_[child].end)
        if (!nodes_[child].isText())
            found.push_back(child);
    return found;
}

} // namespace chunkscope::html
