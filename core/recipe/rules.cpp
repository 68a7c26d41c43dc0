#include "core/recipe/rules.h"

#include "core/base/error.h"
#include "core/base/wording.h"

#include <algorithm>
#include <array>
#include <optional>

namespace chunkscope {

namespace {

constexpr std::array<RuleInfo, 16> rules{{
    {Rule::Newlines, "newlines", "Line ends", "Turns CRLF and CR into LF."},
    {Rule::Furniture, "furniture", "Headers, footers, menus",
     "Removes running headers and footers, page numbers, and a web page's navigation."},
    {Rule::Tags, "tags", "HTML tags", "Removes real HTML tags from plain text, and decodes entities."},
    {Rule::Mojibake, "mojibake", "Broken encoding", "Repairs text that was decoded with the wrong code page."},
    {Rule::Controls, "controls", "Invisible characters",
     "Removes control and invisible characters, but not those that scripts and emoji need."},
    {Rule::Ligatures, "ligatures", "Ligatures", "Expands typographic ligatures into their letters."},
    {Rule::Nfc, "nfc", "Composed accents", "Brings the text into Unicode's normal form C."},
    {Rule::Hyphens, "hyphens", "Line-end hyphens", "Rejoins words that were broken at the end of a line."},
    {Rule::Latex, "latex", "LaTeX", "Removes LaTeX markup, and keeps words and mathematics."},
    {Rule::Citations, "citations", "Citations", "Removes numeric and author-year citation markers."},
    {Rule::Urls, "urls", "URLs", "Replaces web addresses with [URL]."},
    {Rule::TableRows, "table-rows", "Table rows as lines", "Writes each row as a line of \"Header: value\" pairs."},
    {Rule::Replace, "replace", "Your own rules", "Applies the recipe's find-and-replace rules."},
    {Rule::Pii, "pii", "Personal data", "Masks names, addresses and numbers that identify people. Not a guarantee."},
    {Rule::Whitespace, "whitespace", "White space",
     "Collapses runs of white space, and keeps paragraphs, indentation, tables and code."},
    {Rule::Flatten, "flatten", "Flatten",
     "Makes all white space one space. No blank line is left, so paragraph chunking sees a single paragraph."},
}};

constexpr std::array<std::string_view, 5> presetNames{"none", "minimal", "standard", "web", "academic"};
constexpr std::array<std::string_view, 5> presetLists{
    "", "newlines,nfc", "minimal,furniture,mojibake,controls,ligatures,hyphens,whitespace", "standard,tags,urls",
    "standard,latex,citations"};

RuleSet named(std::string_view name) {
    for (std::size_t i = 0; i < presetNames.size(); ++i)
        if (presetNames[i] == name)
            return RuleSet::parse(presetLists[i]);
    std::vector<std::string> known(presetNames.begin(), presetNames.end());
    for (const RuleInfo& info : rules) {
        if (info.rule == Rule::Replace)
            continue;
        if (info.name == name)
            return RuleSet().with(info.rule);
        known.emplace_back(info.name);
    }
    throw Error(ErrorCode::Option, "There is no cleaning preset or rule \"" + std::string(name) + "\".",
                "For --clean, choose from " + joined(known, ", ") + ".");
}

} // namespace

std::span<const RuleInfo> allRules() {
    return rules;
}

const RuleInfo& describe(Rule rule) {
    return rules.at(static_cast<std::size_t>(rule));
}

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
        for (const RuleInfo& info : rules)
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
