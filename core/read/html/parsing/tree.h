#pragma once

// Turns a page's text into a Tree. One linear pass (lean_markup.h) drops what nothing reads and guards the limits, and
// Gumbo parses what it leaves. charset.h tells the page's encoding beforehand.

#include "core/read/html/parsing/lean_markup.h"
#include "core/read/html/parsing/tags.h"

#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace chunkscope::html {

using NodeId = std::size_t;
using NameAndValue = std::pair<std::string_view, std::string_view>;

/// An element or a run of text. Nodes stand in the order of the page, each followed by all that it holds.
struct Node {
    std::string_view name; ///< in lower case; empty for text
    std::string_view text;
    TagTraits traits;
    NodeId parent = 0; ///< the root is its own parent
    NodeId end = 0;    ///< the first node after those that it holds
    std::span<const NameAndValue> attributes;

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
    /// Reports progress, and throws a limit error where elements nest too deeply.
    Tree(std::string_view page, const LeanLimits& limits, const Work& work);

    const PageFacts& facts() const { return facts_; }

    Node operator[](NodeId id) const {
        const Stored& stored = nodes_[id];
        const Name& name = names_[stored.name];
        Node node{.name = name.text, .traits = name.traits, .parent = stored.parent, .end = stored.end};
        if (node.isText())
            node.text = {static_cast<const char*>(stored.content), stored.contentSize};
        else
            node.attributes = {static_cast<const NameAndValue*>(stored.content), stored.contentSize};
        return node;
    }
    std::size_t size() const { return nodes_.size(); }

    /// A node holds itself too.
    bool holds(NodeId outer, NodeId inner) const { return outer <= inner && inner < nodes_[outer].end; }
    NodeId commonAncestor(NodeId a, NodeId b) const;
    /// The elements directly inside a node.
    std::vector<NodeId> children(NodeId id) const;
    /// The element after this one inside the same parent; 0 if there is none.
    NodeId nextElement(NodeId id) const;

    /// Removes all that these elements hold. They must be in order, and none inside another. Gives each node's new id,
    /// which for a removed node is that of the element that held it.
    std::vector<std::uint32_t> dropContentOf(std::span<const NodeId> elements);

private:
    /// A large table has two nodes for about ten bytes of the file, so they are kept small.
    struct Stored {
        const void* content = nullptr; ///< a text's characters, or an element's attributes
        std::uint32_t contentSize = 0;
        std::uint32_t name = 0; ///< an index of `names_`
        std::uint32_t parent = 0;
        std::uint32_t end = 0;
    };
    struct Name {
        std::string_view text;
        TagTraits traits;
    };

    void appendPiece(std::string_view markup);
    std::uint32_t nameIndex(std::string_view name);

    std::pmr::monotonic_buffer_resource memory_; ///< the texts, names and attributes
    std::vector<Stored> nodes_;
    std::vector<Name> names_;
    std::unordered_map<std::string_view, std::uint32_t> nameIndices_;
    PageFacts facts_;
};

} // namespace chunkscope::html
