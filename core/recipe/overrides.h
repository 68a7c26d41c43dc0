#pragma once

#include "core/recipe/options.h"

#include <string>
#include <string_view>

// Settings for only some documents: for one of a project, or for those that a pattern in the recipe matches.
namespace chunkscope {

/// Whether an option may differ between documents. Those of reading, cleaning and chunking may. The models, the budget
/// and the search are the same for all, since all chunks meet in one index.
bool isDocumentOption(std::string_view name);

/// The recipe with a document's settings over it. Masking can only be added: `pii` stays on where the recipe has it,
/// and `replace` adds to the recipe's own rules. A `clean` that starts with a minus, such as "-hyphens", changes the
/// recipe's rules instead of replacing them. Throws an Error (Option).
Recipe withDocumentSettings(const Recipe& recipe, Settings settings);

} // namespace chunkscope
