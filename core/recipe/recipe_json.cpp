#include "core/recipe/recipe_json.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/platform/files.h"
#include "core/recipe/options.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace chunkscope {

namespace {

using Json = nlohmann::ordered_json;

/// An object of arrays of objects is the deepest that a recipe goes.
constexpr int deepestValue = 4;

std::string toJson(const Recipe& recipe, bool withPrivate) {
    Json json{{"format", recipeFormat}};
    for (const Option& option : allOptions()) {
        if (option.role == Option::Role::Local || (option.role == Option::Role::Private && !withPrivate))
            continue;
        const std::string value = option.get(recipe);
        const bool isString = option.type == Option::Type::Text || option.type == Option::Type::Choice ||
                              (option.type == Option::Type::Amount && value.ends_with('%'));
        json[std::string(option.name)] = isString ? Json(value) : Json::parse(value);
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Error notARecipe(const std::string& cause) {
    return {ErrorCode::Option, "This is not a recipe: " + cause + ".",
            R"(A recipe is a JSON object such as {"format": 1, "size": 256}.)"};
}

Json parsed(std::string_view text) {
    try {
        return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
            if (depth > deepestValue)
                throw notARecipe("its values are nested too deeply");
            return true;
        });
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw notARecipe(validUtf8(message.substr(message.find("] ") + 2)));
    }
}

} // namespace

std::string recipeToJson(const Recipe& recipe) {
    return toJson(recipe, true);
}

std::string publicRecipeJson(const Recipe& recipe) {
    return toJson(recipe, false);
}

Recipe recipeFromJson(std::string_view text) {
    const Json json = parsed(text);
    if (!json.is_object() || !json.contains("format") || !json["format"].is_number_unsigned() || json["format"] == 0)
        throw notARecipe("it has no \"format\" number");
    if (json["format"] > recipeFormat)
        throw Error(ErrorCode::Option,
                    fmt::format("The recipe has format {}, and this version reads up to {}.", json["format"].dump(),
                                recipeFormat),
                    "Open it with a newer Chunkscope.");

    // A preset whose values are spelled out beside it is only a name, which this machine need not know.
    const bool spellsEmbedder = json.contains("tokenizer") && json.contains("input-limit");
    const bool spellsModel = json.contains("window") && json.contains("model-tokenizer");
    Recipe named;
    Settings settings;
    for (const auto& [name, value] : json.items()) {
        if (name == "format" || value.is_null())
            continue;
        const std::string spelled = value.is_string() ? value.get<std::string>() : value.dump();
        if (name == "embedder" && spellsEmbedder)
            named.embedder.preset = spelled;
        else if (name == "model" && spellsModel)
            named.budget.preset = spelled;
        else
            settings.emplace_back(name, spelled);
    }
    return withSettings(named, settings);
}

Recipe loadRecipe(const std::filesystem::path& file) {
    try {
        Recipe recipe = recipeFromJson(readFile(file));
        for (std::string* tokenizer : {&recipe.embedder.tokenizer, &recipe.budget.tokenizer})
            if (std::error_code ignored; std::filesystem::is_regular_file(file.parent_path() / *tokenizer, ignored))
                *tokenizer = (file.parent_path() / *tokenizer).string();
        return recipe;
    } catch (const Error& error) {
        throw Error(ErrorCode::Option, error.cause(), error.remedy(), file.string());
    }
}

void saveRecipe(const Recipe& recipe, const std::filesystem::path& file) {
    writeFile(file, recipeToJson(recipe));
}

} // namespace chunkscope
