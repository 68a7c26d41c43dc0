#include "core/recipe/recipe_json.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/platform/files.h"
#include "core/recipe/option_values.h"
#include "core/recipe/suggestion.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <array>
#include <cmath>

namespace chunkscope {

namespace {

using Json = nlohmann::ordered_json;

/// The deepest that a recipe goes is to a `replace` rule inside an override.
constexpr int deepestValue = 6;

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

const Option& optionOfRecipe(const std::string& key) {
    std::vector<std::string> names;
    for (const Option& option : allOptions()) {
        if (option.name == trimmed(key))
            return option;
        names.emplace_back(option.name);
    }
    const std::optional<std::string> nearest = nearestName(key, names);
    throw Error(ErrorCode::Option, fmt::format("There is no option \"{}\".", key),
                nearest ? "Did you mean \"" + *nearest + "\"?"
                        : "Take it out, or open the recipe with a newer Chunkscope.");
}

/// The options that may name a file or a folder.
std::array<std::string*, 5> pathsOf(Recipe& recipe) {
    return {&recipe.embedder.tokenizer, &recipe.budget.tokenizer, &recipe.embedder.model, &recipe.retrieval.reranker,
            &recipe.clean.nameModel};
}

/// A folder that only happens to be called like a preset is neither.
bool isTokenizerOrModel(const std::filesystem::path& path) {
    std::error_code ignored;
    return is_regular_file(path, ignored) || exists(path / "tokenizer.json", ignored) ||
           exists(path / "config.json", ignored);
}

} // namespace

bool isFormatNumber(double number) {
    return number >= 1 && number == std::floor(number);
}

Recipe withPathsFrom(const std::filesystem::path& folder, Recipe recipe) {
    for (std::string* path : pathsOf(recipe))
        if (!path->empty() && isTokenizerOrModel(folder / *path))
            *path = (folder.empty() ? folder / *path : (folder / *path).lexically_normal()).string();
    return recipe;
}

Recipe withPathsRelativeTo(const std::filesystem::path& folder, Recipe recipe) {
    for (std::string* path : pathsOf(recipe))
        if (!path->empty() && isTokenizerOrModel(*path))
            *path = std::filesystem::absolute(*path).lexically_normal().lexically_proximate(folder).string();
    return recipe;
}

std::string recipeToJson(const Recipe& recipe) {
    return toJson(recipe, true);
}

std::string publicRecipeJson(const Recipe& recipe) {
    return toJson(recipe, false);
}

Recipe recipeFromJson(std::string_view text) {
    const Json json = parsed(text);
    if (!json.is_object() || !json.contains("format") || !json["format"].is_number() || !isFormatNumber(json["format"]))
        throw notARecipe("it has no \"format\" number");
    if (json["format"] > recipeFormat)
        throw Error(ErrorCode::Option,
                    fmt::format("The recipe has format {}, and this version reads up to {}.", json["format"].dump(),
                                recipeFormat),
                    "Open it with a newer Chunkscope.");

    // A preset whose values are spelled out beside it is only a name, which this machine need not know.
    const bool spellsEmbedder = json.contains("tokenizer") && json.contains("input-limit");
    const bool spellsModel = json.contains("window") && json.contains("model-tokenizer");
    const bool spellsEmbeddingModel =
        spellsEmbedder && json.contains("query-prefix") && json.contains("passage-prefix");
    Recipe named;
    Settings settings;
    for (const auto& [key, value] : json.items()) {
        if (key == "format" || value.is_null())
            continue;
        const Option& option = optionOfRecipe(key);
        const std::string spelled(
            option_values::stripped(option, value.is_string() ? value.get<std::string>() : value.dump()));
        if (option.name == "embedder" && spellsEmbedder)
            named.embedder.preset = spelled;
        else if (option.name == "embedding-model" && spellsEmbeddingModel)
            named.embedder.model = spelled;
        else if (option.name == "model" && spellsModel)
            named.budget.preset = spelled;
        else
            settings.emplace_back(option.name, spelled);
    }
    return withSettings(named, settings);
}

Recipe loadRecipe(const std::filesystem::path& file) {
    try {
        return withPathsFrom(file.parent_path(), recipeFromJson(readFile(file)));
    } catch (const Error& error) {
        throw Error(ErrorCode::Option, error.cause(), error.remedy(), file.string());
    }
}

void saveRecipe(const Recipe& recipe, const std::filesystem::path& file) {
    writeFile(file, recipeToJson(recipe));
}

} // namespace chunkscope
