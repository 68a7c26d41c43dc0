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
Recipe withDocumentSettings(const Recipe& recipe, const Settings& settings);

/// Whether an override's pattern matches a document's id, its file name or one of its folders, in any letter case.
bool appliesTo(const Override& rule, const std::string& docId);

/// The recipe for one document: the overrides that match it are applied, then `own` settings, and no override is left.
/// Throws an Error (Option) that names the document, where the settings contradict each other.
Recipe withOverridesFor(Recipe recipe, const std::string& docId, const Settings& own = {});

/// The row of `overrides` in the table of options. Its value is JSON: [{"files": "*.pdf", "ocr": "always"}].
Option overridesOption();

} // namespace chunkscope
