#pragma once

#include "core/recipe/recipe.h"

#include <string>
#include <string_view>

// A recipe as code that chunks `file` with it. Only options that differ from their defaults are named, presets by what
// they stand for, and never the password. Code for a recipe with an endpoint may send text there.
namespace chunkscope {

/// The text as one word of a POSIX shell, quoted if need be.
std::string shellWord(std::string_view text);

std::string asCommandLine(const Recipe& recipe, const std::string& file, const std::string& command = "chunk");
std::string asPython(const Recipe& recipe, const std::string& file);

/// Whether LangChain can make the recipe's chunks: it is `recursive`, and does not count sentences.
bool hasLangChainForm(const Recipe& recipe);
/// Defines `splitter`, which cuts the cleaned text alike. Throws an Error unless `hasLangChainForm`.
std::string asLangChain(const Recipe& recipe);

} // namespace chunkscope
