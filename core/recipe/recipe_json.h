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

/// Whether a number in JSON can be a file's `format`: 1, 2, and also 1.0, which is how some programs write 1.
bool isFormatNumber(double number);

/// The recipe with each tokenizer or model that it names by a relative path looked for in `folder` first.
Recipe withPathsFrom(const std::filesystem::path& folder, Recipe recipe);
/// The reverse, for saving it in that folder, which is absolute.
Recipe withPathsRelativeTo(const std::filesystem::path& folder, Recipe recipe);

/// A tokenizer or a model with a relative path is looked for beside the recipe first.
Recipe loadRecipe(const std::filesystem::path& file);
void saveRecipe(const Recipe& recipe, const std::filesystem::path& file);

} // namespace chunkscope
