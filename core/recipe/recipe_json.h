#pragma once

#include "core/recipe/recipe.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace chunkscope {

constexpr int recipeFormat = 1;

/// Every saved option, defaults too, under its command-line name. Never the password.
std::string recipeToJson(const Recipe& recipe);

/// The same without the names to mask, for whatever must not hold masked values.
std::string publicRecipeJson(const Recipe& recipe);

/// Options that are left out keep their defaults. Throws an Error for unknown ones, and for a newer format.
Recipe recipeFromJson(std::string_view json);

/// A tokenizer file with a relative path is looked for beside the recipe first.
Recipe loadRecipe(const std::filesystem::path& file);
void saveRecipe(const Recipe& recipe, const std::filesystem::path& file);

} // namespace chunkscope
