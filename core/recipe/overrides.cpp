#include "core/recipe/overrides.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"

#include <algorithm>

namespace chunkscope {

namespace {

const std::vector<std::string>& documentOptions() {
    static const std::vector<std::string> names =
        commaSeparated("as, encoding, ocr, ocr-language, max-file-mib, max-unpacked-mib, max-nesting, max-pages, "
                       "max-pixels, clean, language, replace, pii-region, strategy, unit, size, overlap, min-size, "
                       "parent-size, context, separators, keep-separator, max-chunks");
    return names;
}

void requireDocumentOption(const std::string& name) {
    if (!isDocumentOption(findOption(name).name))
        throw Error(ErrorCode::Option, "--" + name + " is the same for all documents.",
                    "For some documents, set only these: " + joined(documentOptions(), ", ") + ".");
}

} // namespace

bool isDocumentOption(std::string_view name) {
    return std::ranges::find(documentOptions(), name) != documentOptions().end();
}

Recipe withDocumentSettings(const Recipe& recipe, Settings settings) {
    if (settings.empty())
        return recipe;
    for (auto& [name, value] : settings) {
        requireDocumentOption(name);
        if (name == "clean" && trimmed(value).starts_with('-'))
            value.insert(0, recipe.clean.rules.toString() + ",");
    }
    Recipe own = recipe;
    own.clean.replacements.clear();
    own = withSettings(own, settings);
    if (recipe.clean.rules.has(Rule::Pii))
        own.clean.rules = own.clean.rules.with(Rule::Pii);
    own.clean.replacements.insert(own.clean.replacements.begin(), recipe.clean.replacements.begin(),
                                  recipe.clean.replacements.end());
    return own;
}

} // namespace chunkscope
