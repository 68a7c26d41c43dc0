#pragma once

#include "core/read/html/parsing/tags.h"

#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope::html {

using NodeId = std::size_t;

/// An element or a run of text. Nodes stand in the order of the page, each followed by all that it holds.
struct Node {
    std::string_view name; ///< in lower case; empty for text
    std::string_view text;
    TagTraits traits;
    NodeId parent = 0; ///< the root is its own parent
    NodeId end = 0;    ///< the first node after those that it holds
    std::span<const std::pair<std::string_view, std::string_view>> attributes;

    bool isText() const { return name.empty(); }
    bool has(std::string_view attributeName) const;
    /// Empty if it is absent.
    std::string_view attribute(std::string_view attributeName) const;
    /// An attribute as a whole number, or `otherwise`.
    long number(std::string_view attributeName, long otherwise) const;
};

/// A page as Gumbo parses it, laid flat so that no walk needs recursion. Node 0 is the root.
class Tree {
public:
    /// Takes what leanMarkup() gives.
    explicit Tree(std::string_view markup);

    const Node& operator[](NodeId id) const { return nodes_[id]; }
    std::size_t size() const { return nodes_.size(); }

    /// A node holds itself too.
    bool holds(NodeId outer, NodeId inner) const { return outer <= inner && inner < nodes_[outer].end; }
    NodeId commonAncestor(NodeId a, NodeId b) const;
    /// The elements directly inside a node.
    std::vector<NodeId> children(NodeId id) const;

private:
    std::pmr::monotonic_buffer_resource memory_; ///< all that Gumbo allocates, and that the nodes' views point to
    std::vector<Node> nodes_;
};

} // namespace chunkscope::html
