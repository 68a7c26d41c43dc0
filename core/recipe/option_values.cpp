#include "core/recipe/option_values.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/recipe/suggestion.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

namespace chunkscope::option_values {

using nlohmann::json;

namespace {

/// A value from a command line need not be UTF-8.
std::string_view withoutSpaces(std::string_view text) {
    return validUtf8(text) == text ? trimmed(text) : text;
}

template <class Number>
bool parsesAs(std::string_view text, Number& value) {
    text = withoutSpaces(text);
    // Spreadsheets and data frames write whole numbers as 256.0.
    if (const std::size_t point = text.find('.'); point != text.npos && text.find_last_not_of('0') == point)
        text = text.substr(0, point);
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

std::string_view stripped(const Option& option, std::string_view text) {
    const bool spacesCount =
        option.name.ends_with("-prefix") || option.name == "system-prompt" || option.name == "password";
    return spacesCount ? text : withoutSpaces(text);
}

Error wrongValue(const Option& option, std::string_view value, const std::string& expected) {
    return {ErrorCode::Option, fmt::format("--{} cannot be \"{}\".", option.name, excerpt(validUtf8(value), 60)),
            "Give " + expected + "."};
}

void parse(const Option& option, std::string_view text, std::string& value) {
    value = stripped(option, text);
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
    text = stripped(option, text);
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

void parse(const Option& option, std::string_view text, std::vector<Override>& value) {
    const auto wrong = [&] {
        return wrongValue(option, text, R"(a JSON array such as [{"files": "*.pdf", "ocr": "always"}])");
    };
    // The deepest is a `replace` rule's pattern. Writing a value recurses as deep as it is nested.
    const auto boundDepth = [&](int depth, json::parse_event_t, json&) { return depth <= 4 ? true : throw wrong(); };
    const json rules = json::parse(text, boundDepth, false);
    if (!rules.is_array())
        throw wrong();
    std::vector<Override> parsed;
    for (const json& rule : rules) {
        if (!rule.contains("files") || !rule["files"].is_string())
            throw wrong();
        Override& added = parsed.emplace_back(Override{std::string(trimmed(rule["files"].get<std::string>()))});
        for (const auto& [name, setting] : rule.items())
            if (name != "files" && !setting.is_null()) {
                // Python's keywords have underscores: "min_size", "as_".
                std::string spelled = name.substr(0, name.find_last_not_of('_') + 1);
                std::ranges::replace(spelled, '_', '-');
                added.settings.emplace_back(
                    spelled, setting.is_string() ? std::string(trimmed(setting.get<std::string>())) : compact(setting));
            }
    }
    value = std::move(parsed);
}

std::size_t parseChoice(const Option& option, std::string_view text) {
    std::vector<std::string> names;
    for (const Choice& choice : option.choices) {
        if (choice.name == stripped(option, text))
            return names.size();
        names.emplace_back(choice.name);
    }
    const Error error = wrongValue(option, text, "one of " + joined(names, ", "));
    const std::optional<std::string> nearest = nearestName(text, names);
    throw Error(error.code(), error.cause(), (nearest ? "Did you mean " + *nearest + "? " : "") + error.remedy());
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

std::string spell(const Option&, const std::vector<Override>& value) {
    std::vector<std::string> rules;
    for (const Override& rule : value) {
        std::string members = "{\"files\":" + compact(rule.files);
        for (const auto& [name, setting] : rule.settings)
            members += "," + compact(name) + ":" + compact(setting);
        rules.push_back(members + "}");
    }
    return "[" + joined(rules, ",") + "]";
}

} // namespace chunkscope::option_values
