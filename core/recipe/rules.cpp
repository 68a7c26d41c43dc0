#include "core/recipe/rules.h"

#include "core/base/error.h"
#include "core/base/wording.h"

#include <algorithm>
#include <array>
#include <optional>

namespace chunkscope {

namespace {

using namespace std::string_view_literals;

constexpr std::array presetNames{"none"sv, "minimal"sv, "standard"sv, "web"sv, "academic"sv};
constexpr std::array presetLists{""sv, "newlines,nfc"sv,
                                 "minimal,furniture,mojibake,controls,ligatures,hyphens,whitespace"sv,
                                 "standard,tags,urls"sv, "standard,latex,citations"sv};
static_assert(presetLists.size() == presetNames.size());

RuleSet named(std::string_view name) {
    for (std::size_t i = 0; i < presetNames.size(); ++i)
        if (presetNames[i] == name)
            return RuleSet::parse(presetLists[i]);
    std::vector<std::string> known(presetNames.begin(), presetNames.end());
    for (const RuleInfo& info : allRules()) {
        if (info.rule == Rule::Replace || info.rule == Rule::Corrections)
            continue;
        if (info.name == name)
            return RuleSet().with(info.rule);
        known.emplace_back(info.name);
    }
    throw Error(ErrorCode::Option, "There is no cleaning preset or rule \"" + std::string(name) + "\".",
                "For --clean, choose from " + joined(known, ", ") + ".");
}

} // namespace

std::span<const std::string_view> cleaningPresets() {
    return presetNames;
}

RuleSet RuleSet::parse(std::string_view list) {
    RuleSet added;
    RuleSet removed;
    const std::vector<std::string> names = commaSeparated(list);
    for (const std::string_view name : names) {
        if (name.starts_with('-'))
            removed.bits_ |= named(name.substr(1)).bits_;
        else
            added.bits_ |= named(name).bits_;
    }
    // "-hyphens" alone means the default without that rule.
    if (!names.empty() && std::all_of(names.begin(), names.end(), [](const auto& name) { return name[0] == '-'; }))
        added = standard();
    added.bits_ &= ~removed.bits_;
    return added;
}

RuleSet RuleSet::standard() {
    static const RuleSet set = named("standard");
    return set;
}

std::string RuleSet::toString() const {
    std::optional<std::vector<std::string>> shortest;
    for (const std::string_view name : presetNames) {
        const RuleSet preset = named(name);
        std::vector<std::string> list{std::string(name)};
        for (const RuleInfo& info : allRules())
            if (has(info.rule) != preset.has(info.rule))
                list.push_back((has(info.rule) ? "" : "-") + std::string(info.name));
        if (!shortest || list.size() < shortest->size())
            shortest = list;
    }
    return joined(*shortest, ",");
}

RuleSet RuleSet::with(Rule rule, bool on) const {
    const std::uint32_t bit = 1U << static_cast<unsigned>(rule);
    RuleSet result;
    result.bits_ = on ? bits_ | bit : bits_ & ~bit;
    return result;
}

} // namespace chunkscope
