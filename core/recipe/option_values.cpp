#include "core/recipe/option_values.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <charconv>

namespace chunkscope::option_values {

using nlohmann::json;

namespace {

template <class Number>
bool parsesAs(std::string_view text, Number& value) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size();
}

bool isInRange(const Option& option, double value) {
    return value >= option.minimum && value <= option.maximum;
}

/// Callers only refer to it: a copy recurses as deep as the value is nested.
json arrayOrNull(std::string_view text) {
    json parsed = json::parse(text, nullptr, false);
    return parsed.is_array() ? std::move(parsed) : json();
}

std::string compact(const json& value) {
    return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

} // namespace

Error wrongValue(const Option& option, std::string_view value, const std::string& expected) {
    return {ErrorCode::Option, fmt::format("--{} cannot be \"{}\".", option.name, excerpt(validUtf8(value), 60)),
            "Give " + expected + "."};
}

void parse(const Option&, std::string_view text, std::string& value) {
    value = text;
}

void parse(const Option& option, std::string_view text, std::size_t& value) {
    std::size_t parsed = 0;
    if (!parsesAs(text, parsed) || !isInRange(option, static_cast<double>(parsed)))
        throw wrongValue(option, text, fmt::format("a whole number from {} to {}", option.minimum, option.maximum));
    value = parsed;
}

void parse(const Option& option, std::string_view text, double& value) {
    double parsed = 0;
    if (!parsesAs(text, parsed) || !isInRange(option, parsed))
        throw wrongValue(option, text, fmt::format("a number from {} to {}", option.minimum, option.maximum));
    value = parsed;
}

void parse(const Option& option, std::string_view text, Amount& value) {
    Amount parsed{0, text.ends_with('%')};
    if (!parsesAs(text.substr(0, text.size() - (parsed.percent ? 1 : 0)), parsed.value) ||
        static_cast<double>(parsed.value) > (parsed.percent ? 100 : option.maximum))
        throw wrongValue(option, text, "a count such as 64, or a whole share of the size such as 15%");
    value = parsed;
}

void parse(const Option&, std::string_view text, RuleSet& value) {
    value = RuleSet::parse(text);
}

void parse(const Option& option, std::string_view text, std::vector<std::string>& value) {
    if (option.type != Option::Type::Json) {
        value = commaSeparated(text);
        return;
    }
    try {
        value = arrayOrNull(text).get<std::vector<std::string>>();
    } catch (const json::exception&) {
        // The value is not quoted back: it may be a list of names to mask.
        throw Error(ErrorCode::Option, fmt::format("--{} is not a JSON array of strings.", option.name),
                    R"(Write it like ["one", "two"].)");
    }
}

void parse(const Option& option, std::string_view text, std::vector<Replacement>& value) {
    std::vector<Replacement> parsed;
    try {
        const json rules = arrayOrNull(text);
        for (const json& rule : rules.get_ref<const json::array_t&>())
            parsed.push_back({rule.at("find").get<std::string>(), rule.value("replace", "")});
    } catch (const json::exception&) {
        throw wrongValue(option, text, R"(a JSON array such as [{"find": "colou?r", "replace": "hue"}])");
    }
    value = parsed;
}

std::size_t parseChoice(const Option& option, std::string_view text) {
    std::vector<std::string> names;
    for (const Choice& choice : option.choices) {
        if (choice.name == text)
            return names.size();
        names.emplace_back(choice.name);
    }
    throw wrongValue(option, text, "one of " + joined(names, ", "));
}

std::string spell(const Option&, const std::string& value) {
    return value;
}

std::string spell(const Option&, std::size_t value) {
    return std::to_string(value);
}

std::string spell(const Option&, double value) {
    return fmt::format("{}", value);
}

std::string spell(const Option&, Amount value) {
    return std::to_string(value.value) + (value.percent ? "%" : "");
}

std::string spell(const Option&, RuleSet value) {
    return value.toString();
}

std::string spell(const Option& option, const std::vector<std::string>& value) {
    return option.type == Option::Type::Json ? compact(value) : joined(value, ",");
}

std::string spell(const Option&, const std::vector<Replacement>& value) {
    json rules = json::array();
    for (const Replacement& rule : value)
        rules.push_back({{"find", rule.find}, {"replace", rule.replace}});
    return compact(rules);
}

} // namespace chunkscope::option_values
