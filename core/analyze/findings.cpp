#include "core/analyze/findings.h"

#include "core/analyze/findings/finding_rule.h"
#include "core/base/error.h"
#include "core/base/wording.h"

#include <array>

namespace chunkscope {

std::span<const FindingRule> allFindingRules() {
#define CHUNKSCOPE_RULE(id, name, label, grave) describe##id##Finding(),
    static const std::array rules{CHUNKSCOPE_FINDINGS(CHUNKSCOPE_RULE)};
#undef CHUNKSCOPE_RULE
    static_assert(std::tuple_size_v<decltype(rules)> <= 32, "A FindingSet has 32 bits.");
    return rules;
}

std::span<const FindingInfo> allFindings() {
#define CHUNKSCOPE_INFO(id, name, label, grave)                                                                        \
    FindingInfo{Finding::id, name, label, describe##id##Finding().meaning, grave},
    static const std::array findings{CHUNKSCOPE_FINDINGS(CHUNKSCOPE_INFO)};
#undef CHUNKSCOPE_INFO
    return findings;
}

const FindingInfo& describe(Finding finding) {
    return allFindings()[static_cast<std::size_t>(finding)];
}

std::string adviceFor(Finding finding, const Recipe& recipe) {
    const FindingRule& rule = allFindingRules()[static_cast<std::size_t>(finding)];
    return std::string(rule.meaning) + " " + rule.advice(recipe);
}

Finding findingNamed(std::string_view name) {
    std::vector<std::string> names;
    for (const FindingInfo& info : allFindings()) {
        if (info.name == name)
            return info.finding;
        names.emplace_back(info.name);
    }
    throw Error(ErrorCode::Option, "There is no finding \"" + std::string(name) + "\".",
                "Choose from " + joined(names, ", ") + ".");
}

std::vector<Finding> FindingSet::list() const {
    std::vector<Finding> present;
    for (const FindingInfo& info : allFindings())
        if (has(info.finding))
            present.push_back(info.finding);
    return present;
}

} // namespace chunkscope
