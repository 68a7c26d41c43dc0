#include "app/cli/command.h"

#include "core/base/error.h"
#include "core/clean/clean.h"
#include "core/recipe/recipe_json.h"

#include <charconv>

namespace chunkscope::cli {

std::vector<std::string> Arguments::values(const std::string& flag) const {
    return has(flag) ? flags.at(flag) : std::vector<std::string>();
}

std::string Arguments::value(const std::string& flag, const std::string& fallback) const {
    return has(flag) ? flags.at(flag).back() : fallback;
}

std::optional<std::size_t> Arguments::count(const std::string& flag) const {
    if (!has(flag))
        return std::nullopt;
    const std::string text = value(flag);
    std::size_t number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ptr != text.data() + text.size() || number == 0)
        throw Error(ErrorCode::Option, "--" + flag + " cannot be \"" + text + "\".",
                    "Give a whole number of 1 or more.");
    return number;
}

Recipe Arguments::recipe(const Recipe& base) const {
    Recipe recipe = withSettings(has("recipe") ? loadRecipe(value("recipe")) : base, settings);
    checkCleaning(recipe.clean);
    return recipe;
}

} // namespace chunkscope::cli
