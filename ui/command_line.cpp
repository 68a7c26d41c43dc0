#include "ui/command_line.h"

#include "core/base/error.h"
#include "core/recipe/options.h"
#include "core/recipe/recipe_json.h"
#include "ui/session/sample.h"

#include <algorithm>

namespace chunkscope::ui {

namespace {

Error wrong(const std::string& cause) {
    return {ErrorCode::Option, cause, "See chunkscope --help."};
}

bool names(const Settings& settings, std::string_view name) {
    return std::any_of(settings.begin(), settings.end(), [&](const auto& setting) { return setting.first == name; });
}

void makeRecipe(CommandLine& command, const std::filesystem::path& file, const Settings& settings) {
    Recipe base = file.empty() ? Recipe() : loadRecipe(file);
    const bool sized =
        names(settings, "size") || names(settings, "overlap") || names(settings, "min-size") || names(settings, "unit");
    command.sampleSizes = command.path.empty() && file.empty() && !sized;
    if (command.sampleSizes)
        setSampleSizes(base.chunk);
    command.recipe = withSettings(base, settings);
    for (const auto& [name, value] : settings)
        findOption(name).set(command.named, value);
}

} // namespace

CommandLine parseCommandLine(const std::vector<std::string>& arguments) {
    CommandLine command;
    Settings settings;
    std::filesystem::path recipeFile;
    bool onlyFiles = false;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string& argument = arguments[i];
        if (onlyFiles || !argument.starts_with('-') || argument == "-") {
            if (!command.path.empty())
                throw wrong("The window opens one file at a time, and \"" + argument + "\" is a second.");
            command.path = argument;
        } else if (argument == "--") {
            onlyFiles = true;
        } else if (argument == "--help" || argument == "-h") {
            command.help = true;
        } else if (argument == "--version") {
            command.version = true;
        } else if (!argument.starts_with("--")) {
            throw wrong("There is no option " + argument + ".");
        } else {
            const std::size_t equals = std::min(argument.find('='), argument.size());
            const std::string name = argument.substr(2, equals - 2);
            if (name != "recipe" && name != "view" && name != "screenshot")
                findOption(name);
            if (equals == argument.size() && i + 1 == arguments.size())
                throw wrong("--" + name + " needs a value.");
            const std::string value = equals < argument.size() ? argument.substr(equals + 1) : arguments[++i];
            if (name == "recipe")
                recipeFile = value;
            else if (name == "view")
                command.view = value;
            else if (name == "screenshot")
                command.screenshot = value;
            else
                settings.emplace_back(name, value);
        }
    }
    if (!command.help && !command.version)
        makeRecipe(command, recipeFile, settings);
    return command;
}

std::string usage() {
    std::string text = "Usage: chunkscope [FILE|FOLDER|PROJECT] [RECIPE OPTIONS] [--view NAME] [--screenshot PNG]\n\n"
                       "Shows a document's chunks, live. Without a file it shows a sample.\n\n";
    const auto add = [&](std::string_view name, std::string_view help) {
        constexpr std::size_t column = 20;
        text.append("  --").append(name).append(column - std::min(column - 1, name.size()), ' ').append(help) += '\n';
    };
    add("view", "The view to start in.");
    add("screenshot", "Waits for the result, saves a picture of the window, and exits.");
    add("version", "Prints the version.");
    text += "\nRecipe options, each with a value:\n";
    add("recipe", "A recipe file, which the other options override.");
    for (const Option& option : allOptions())
        add(option.name, option.help);
    return text;
}

} // namespace chunkscope::ui
