#include "core/export/text/recipe_text.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/recipe/options.h"

#include <fmt/core.h>

namespace chunkscope {

std::string recipeText(const Recipe& recipe) {
    const ChunkOptions& chunk = recipe.chunk;
    return fmt::format("{}, up to {}{}, overlap {}{}, cleaning {}", describe(chunk.strategy).label,
                       sizeText(chunk.size, chunk.unit),
                       chunk.unit == Unit::Tokens ? " (" + validUtf8(recipe.embedder.tokenizer) + ")" : "",
                       grouped(chunk.overlap.of(chunk.size)),
                       chunk.parentSize > 0 ? ", in parents of up to " + grouped(chunk.parentSize) : "",
                       recipe.clean.rules.toString());
}

std::string unitNoun(Unit unit) {
    const std::string_view plural = describe(unit).label;
    return asciiLower(plural.substr(0, plural.size() - 1));
}

std::string sizeText(std::size_t size, Unit unit) {
    return counted(size, unitNoun(unit));
}

} // namespace chunkscope
