#pragma once

#include "core/recipe/recipe.h"

#include <string>
#include <string_view>

// A recipe as code that chunks `file` with it. Only options that differ from their defaults are named, presets by what
// they stand for, and never the password. Code for a recipe with an endpoint may send text there, and code
// that names a model may download it.
namespace chunkscope {

/// The text as one word of a POSIX shell, quoted if need be.
std::string shellWord(std::string_view text);

std::string asCommandLine(const Recipe& recipe, const std::string& file, const std::string& command = "chunk");
std::string asPython(const Recipe& recipe, const std::string& file);
/// For a folder or a project.
std::string asPythonForCorpus(const Recipe& recipe, const std::string& path);

/// Whether LangChain's own splitter makes the recipe's chunks: it is `recursive`, and uses nothing that only we have.
bool hasLangChainForm(const Recipe& recipe);
/// Defines `splitter`: LangChain's own where `hasLangChainForm`, which cuts the cleaned text alike, and otherwise a
/// `ChunkscopeSplitter`.
std::string asLangChain(const Recipe& recipe, const std::string& file = {});
/// Defines `documents`, a LangChain Document for each chunk of a file, a folder or a project.
std::string asLangChainLoader(const Recipe& recipe, const std::string& path);
/// Defines `documents` and `nodes`, with LlamaIndex's reader and node parser.
std::string asLlamaIndex(const Recipe& recipe, const std::string& path);

} // namespace chunkscope
