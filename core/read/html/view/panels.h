#pragma once

#include "core/read/html/parsing/tree.h"

#include <string_view>
#include <unordered_set>

namespace chunkscope::html {

/// Tells the hidden elements that are one click away, and so content, from those that nobody is meant to read.
class Panels {
public:
    explicit Panels(const Tree& tree);

    /// Whether a hidden element is a closed tab, the answer of an accordion, or the rest of a shortened text. A closed
    /// menu or dialog is not.
    bool isClosedPanel(NodeId id) const;

private:
    const Tree& tree_;
    std::unordered_set<std::string_view> controlledIds_;
    std::unordered_set<NodeId> afterSwitches_;
};

/// Whether a click on the element opens or closes another one, by what its attributes say.
bool isSwitch(const Node& node);

} // namespace chunkscope::html
