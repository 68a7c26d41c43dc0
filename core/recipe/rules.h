#pragma once

#include "core/recipe/rule_list.h"

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace chunkscope {

/// The cleaning rules, in the one order in which they run.
enum class Rule : std::uint8_t {
#define CHUNKSCOPE_ENUMERATOR(id, ...) id,
    CHUNKSCOPE_RULES(CHUNKSCOPE_ENUMERATOR)
#undef CHUNKSCOPE_ENUMERATOR
};

struct RuleInfo {
    Rule rule;
    bool editsCode;
    std::string_view name;
    std::string_view label;
    std::string_view help;
};

/// In the order of Rule.
inline constexpr std::array ruleTable{
#define CHUNKSCOPE_RULE_INFO(id, function, ...) RuleInfo{Rule::id, __VA_ARGS__},
    CHUNKSCOPE_RULES(CHUNKSCOPE_RULE_INFO)
#undef CHUNKSCOPE_RULE_INFO
};

constexpr std::span<const RuleInfo> allRules() {
    return ruleTable;
}

constexpr const RuleInfo& describe(Rule rule) {
    return ruleTable.at(static_cast<std::size_t>(rule));
}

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
    static_assert(allRules().size() <= 32, "Each rule needs a bit.");
};

std::span<const std::string_view> cleaningPresets();

} // namespace chunkscope
