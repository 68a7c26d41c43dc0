#pragma once

#include "core/read/html/parsing/tree.h"
#include "core/read/html/view/style.h"

#include <string>
#include <unordered_map>
#include <unordered_set>

namespace chunkscope::html {

/// The rules of a style sheet that need no cascade: those for one tag, one class or one id, such as `span.c3`. Word
/// processors and book converters write all their formatting that way.
class StyleSheet {
public:
    explicit StyleSheet(std::string_view css);
    StyleSheet(const StyleSheet&) = delete;
    StyleSheet& operator=(const StyleSheet&) = delete;

    /// What the rules give an element, without its `style` attribute. A rule that hides does not count where another
    /// rule could show the element again, as `.answer.open` would.
    Style styleOf(const Node& node) const;

    /// Whether every background is set by a rule that is read, so that the colour behind a text is known.
    bool knowsBackgrounds() const { return knowsBackgrounds_; }

private:
    void addRule(std::string_view selectors, std::string_view declarations, bool isConditional);

    std::string css_; ///< without comments
    std::unordered_map<std::string, Style> rules_;
    /// Classes and ids, with their `.` or `#`, whose visibility depends on more than their name.
    std::unordered_set<std::string_view> switched_;
    bool knowsBackgrounds_ = true;
};

} // namespace chunkscope::html
