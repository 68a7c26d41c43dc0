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

std::string sizeText(std::size_t size, Unit unit) {
    const std::string plural = asciiLower(describe(unit).label);
    return counted(size, std::string_view(plural).substr(0, plural.size() - 1));
}

} // namespace chunkscope
