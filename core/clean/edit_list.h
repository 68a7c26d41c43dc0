#pragma once

#include "core/recipe/rules.h"
#include "core/text/offset_map.h"

#include <array>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// An edit, and the span that it replaces. In `Cleaned` that is a span of the extracted text.
struct AppliedEdit {
    Span source;
    std::string_view replacement; ///< lives as long as its list
    Rule rule = Rule::Newlines;
    std::string_view reason; ///< static text, such as "A word broken at the end of a line"
};

/// Edits in the order of their starts. A text can have an edit on every line, so each takes only 16 bytes: what
/// edits have in common (replacement, rule and reason) is kept once.
class EditList {
public:
    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = AppliedEdit;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = AppliedEdit;

        Iterator(const EditList& list, std::size_t index) : list_(&list), index_(index) {}
        AppliedEdit operator*() const { return (*list_)[index_]; }
        Iterator& operator++() {
            ++index_;
            return *this;
        }
        friend bool operator==(const Iterator&, const Iterator&) = default;

    private:
        const EditList* list_;
        std::size_t index_;
    };

    std::size_t size() const { return entries_.size(); }
    bool empty() const { return entries_.empty(); }
    AppliedEdit operator[](std::size_t index) const;
    Iterator begin() const { return {*this, 0}; }
    Iterator end() const { return {*this, size()}; }

    /// How many edits a rule made.
    std::size_t countOf(Rule rule) const { return counts_.at(static_cast<std::size_t>(rule)); }

    /// The index of the first edit that starts at or after the offset, or the size.
    std::size_t firstFrom(std::size_t offset) const;

    /// The edit must not start before the last one.
    void append(const AppliedEdit& edit);

    /// Takes in the edits of a later step. `map` leads from the text that they were made in to this list's text.
    void merge(EditList later, const OffsetMap& map);

private:
    struct Entry {
        std::size_t start;
        std::uint32_t size;
        std::uint32_t kind;
    };
    struct Kind {
        std::string replacement;
        std::string_view reason;
        Rule rule;
    };

    std::vector<Entry> entries_;
    std::vector<Kind> kinds_;
    /// For each hash, the kind that last had it, from 1.
    std::array<std::uint32_t, 256> recentKinds_{};
    std::array<std::size_t, allRules().size()> counts_{};
};

} // namespace chunkscope
