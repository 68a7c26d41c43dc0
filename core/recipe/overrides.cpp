#include "core/recipe/overrides.h"

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/platform/system.h"
#include "core/recipe/option_values.h"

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

Recipe withDocumentSettings(const Recipe& recipe, const Settings& settings) {
    if (settings.empty())
        return recipe;
    Recipe own = recipe;
    // One by one, since two overrides may each take a rule away or add a replacement.
    for (const auto& [name, value] : settings) {
        requireDocumentOption(name);
        const CleanOptions before = own.clean;
        const bool takesRulesAway = name == "clean" && value.starts_with('-');
        findOption(name).set(own, takesRulesAway ? before.rules.toString() + "," + value : value);
        if (name == "replace")
            own.clean.replacements.insert(own.clean.replacements.begin(), before.replacements.begin(),
                                          before.replacements.end());
    }
    validate(own);
    if (recipe.clean.rules.has(Rule::Pii))
        own.clean.rules = own.clean.rules.with(Rule::Pii);
    return own;
}

bool appliesTo(const Override& rule, const std::string& docId) {
    std::string pattern = rule.files.substr(rule.files.starts_with("./") ? 2 : 0);
    if (pattern.ends_with('/'))
        pattern.pop_back();
    const auto matches = [&](const std::string& name) {
        return name == pattern || matchesShellPattern(pattern, name, LetterCase::Ignored);
    };
    for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
        end = docId.find('/', start);
        if (matches(docId.substr(0, end)) || matches(docId.substr(start, end - start)))
            return true;
    }
    return false;
}

Recipe withOverridesFor(Recipe recipe, const std::string& docId, const Settings& own) try {
    Settings settings;
    for (const Override& rule : std::exchange(recipe.overrides, {}))
        if (appliesTo(rule, docId))
            settings.insert(settings.end(), rule.settings.begin(), rule.settings.end());
    settings.insert(settings.end(), own.begin(), own.end());
    return withDocumentSettings(recipe, settings);
} catch (const Error& error) {
    throw Error(error.code(), "This document has settings of its own. " + error.cause(), error.remedy(), docId);
}

Option overridesOption() {
    Option option{"overrides", "Settings for some files",
                  R"(Reading, cleaning and chunking by path or type, as [{"files": "*.pdf", "ocr": "always"}].)",
                  Option::Type::Json};
    option.get = [facts = option](const Recipe& recipe) { return option_values::spell(facts, recipe.overrides); };
    option.set = [facts = option](Recipe& recipe, std::string_view text) {
        std::vector<Override> overrides;
        option_values::parse(facts, text, overrides);
        Recipe scratch;
        for (const Override& rule : overrides)
            for (const auto& [name, value] : rule.settings) {
                requireDocumentOption(name);
                findOption(name).set(scratch, value);
            }
        recipe.overrides = std::move(overrides);
    };
    return option;
}

} // namespace chunkscope
