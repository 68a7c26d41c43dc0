#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace chunkscope {

/// The cleaning rules, in the one order in which they run.
enum class Rule : std::uint8_t {
    Newlines,
    Furniture,
    Tags,
    Mojibake,
    Controls,
    Ligatures,
    Nfc,
    Hyphens,
    Latex,
    Citations,
    Urls,
    TableRows,
    Replace, ///< the user's own rules: runs where the recipe has any, and is in no RuleSet
    Pii,
    Whitespace,
    Flatten,
};

struct RuleInfo {
    Rule rule;
    std::string_view name;
    std::string_view label;
    std::string_view help;
};

/// In the order of Rule.
std::span<const RuleInfo> allRules();
const RuleInfo& describe(Rule rule);

class RuleSet {
public:
    /// From presets and rules such as "standard,pii,-hyphens". Throws an Error for an unknown name.
    static RuleSet parse(std::string_view list);
    static RuleSet standard();

    /// The shortest list that parses to this set.
    std::string toString() const;

    bool has(Rule rule) const { return (bits_ >> static_cast<unsigned>(rule) & 1U) != 0; }
    RuleSet with(Rule rule, bool on = true) const;

    friend bool operator==(RuleSet, RuleSet) = default;

private:
    std::uint32_t bits_ = 0;
};

std::span<const std::string_view> cleaningPresets();

} // namespace chunkscope
