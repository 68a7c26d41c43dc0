#pragma once

#include "core/recipe/recipe.h"

#include <string>

namespace chunkscope {

/// "Structure, up to 512 tokens (cl100k_base), overlap 51, cleaning standard"
std::string recipeText(const Recipe& recipe);

/// "token", "character"
std::string unitNoun(Unit unit);

/// "1 token", "300 characters"
std::string sizeText(std::size_t size, Unit unit);

} // namespace chunkscope
