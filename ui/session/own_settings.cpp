#include "ui/session/own_settings.h"

#include "core/recipe/overrides.h"
#include "ui/session/open_project.h"

namespace chunkscope::ui {

std::string settingIn(const Settings& settings, std::string_view option) {
    const auto found = std::ranges::find(settings, option, &Settings::value_type::first);
    return found == settings.end() ? "" : found->second;
}

void putSetting(Settings& settings, const std::string& option, const std::string& value) {
    const auto found = std::ranges::find(settings, option, &Settings::value_type::first);
    if (value.empty())
        std::erase_if(settings, [&](const auto& setting) { return setting.first == option; });
    else if (found != settings.end())
        found->second = value;
    else
        settings.emplace_back(option, value);
}

Settings settingsOf(const DocumentOptions& options) {
    Settings settings = options.settings;
    for (const auto& [option, value] :
         Settings{{"as", options.format}, {"encoding", options.encoding}, {"ocr-language", options.ocrLanguage}})
        if (!value.empty())
            putSetting(settings, option, value);
    return settings;
}

void setSettings(DocumentOptions& options, Settings settings) {
    options.format = options.encoding = options.ocrLanguage = "";
    options.settings = std::move(settings);
}

void changeOwnSettings(OpenProject& project, const std::string& id, const QString& label, const Settings& changes) {
    project.change(label, [&](Project& changed) {
        ProjectDocument* document = changed.find(id);
        if (document == nullptr)
            return;
        Settings settings = settingsOf(document->options);
        for (const auto& [option, value] : changes)
            putSetting(settings, option, value);
        if (settings == settingsOf(document->options))
            return;
        setSettings(document->options, std::move(settings));
        validate(recipeFor(changed.recipe, *document));
    });
}

Recipe withOwnSettings(const OpenProject& project, const std::filesystem::path& file, const Recipe& recipe) {
    const auto path = file.empty() ? file : std::filesystem::absolute(file).lexically_normal();
    // This runs at each step of a slider, when it is the shown document.
    const ProjectDocument* document = project.current();
    if (document == nullptr || document->path != path) {
        const auto found = std::ranges::find(project.documents(), path, &ProjectDocument::path);
        document = found != project.documents().end() ? &*found : nullptr;
    }
    const bool known = document != nullptr;
    Recipe own = known ? withOverridesFor(recipe, document->id, document->options.settings)
                       : withOverridesFor(recipe, file.filename().string());
    // What the user typed to get the file open wins, as it does in `recipeFor`.
    const ReadOptions shared = project.sharedRecipe().read;
    for (const auto option : {&ReadOptions::format, &ReadOptions::encoding})
        if (!(recipe.read.*option).empty() && recipe.read.*option != shared.*option)
            own.read.*option = recipe.read.*option;
    if (known && !document->options.ocrLanguage.empty())
        own.read.ocrLanguage = recipe.read.ocrLanguage;
    return own;
}

} // namespace chunkscope::ui
