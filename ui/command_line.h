#pragma once

#include "core/recipe/recipe.h"

#include <filesystem>
#include <string>
#include <vector>

namespace chunkscope::ui {

/// What the window's program was asked to do.
struct CommandLine {
    /// Empty: the sample.
    std::filesystem::path path;
    Recipe recipe;
    /// The recipe as the options alone make it, without a recipe file. Naming a tokenizer there asks for its download.
    Recipe named;
    /// The size and the overlap are the sample's, since no option gave any.
    bool sampleSizes = false;
    std::string view;
    std::filesystem::path screenshot;
    bool help = false;
    bool version = false;
};

/// Takes the arguments after the program's name. Throws an Error.
CommandLine parseCommandLine(const std::vector<std::string>& arguments);

std::string usage();

} // namespace chunkscope::ui
