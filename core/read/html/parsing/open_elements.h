#pragma once

#include "core/read/html/parsing/tags.h"

#include <string>
#include <string_view>
#include <vector>

namespace chunkscope::html {

/// Follows which elements a parser has open, by the standard's rules for tags that close others.
///
/// A parser copies every unclosed formatting element into each block that follows, without bound, and Gumbo takes any
/// unknown end tag for that of any unknown element. So where an inline element is closed by implication, its end tag is
/// appended to `markup`, ahead of the tag that closes it.
class OpenElements {
public:
    explicit OpenElements(std::string& markup) : markup_(markup) {}

    void open(const std::string& name, TagTraits traits);
    /// False if there is no such element to close.
    bool close(const std::string& name, TagTraits traits);

    std::size_t depth() const { return stack_.size(); }
    /// The name of an open element, counted from the outermost.
    const std::string& nameAt(std::size_t index) const { return stack_[index].name; }
    /// Whether a drawing or a formula is open, in which tags follow the rules of XML.
    bool inForeignContent() const { return !stack_.empty() && stack_.back().foreign; }

private:
    struct Element {
        std::string name;
        TagTraits traits;
        bool foreign = false;
    };

    /// The innermost element that is `wanted`, unless a `barrier` is nearer; else depth().
    template <class Wanted, class Barrier>
    std::size_t find(Wanted wanted, Barrier barrier) const;
    std::size_t findInScope(std::string_view name) const;
    bool makeRoomInTable(const std::string& name);
    void closeFrom(std::size_t index);

    std::string& markup_;
    std::vector<Element> stack_;
};

} // namespace chunkscope::html
