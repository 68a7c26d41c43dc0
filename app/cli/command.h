#pragma once

#include "core/recipe/options.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace chunkscope::cli {

enum class Exit { Ready = 0, Failed = 1, Usage = 2, Empty = 3 };

/// An option of one command, beside those of the recipe.
struct Flag {
    enum class Count { Optional, Required, Repeated };

    std::string name;  ///< without dashes
    std::string value; ///< its value's name in the help; empty for a switch
    std::string help;
    Count count = Count::Optional;
    char letter = 0;
};

/// A command line, parsed.
struct Arguments {
    std::vector<std::string> operands;
    /// The flags that were given, with their values.
    std::map<std::string, std::vector<std::string>> flags;
    /// The recipe options that were given.
    Settings settings;

    bool has(const std::string& flag) const { return flags.contains(flag); }
    std::string value(const std::string& flag, const std::string& fallback = {}) const;
    std::vector<std::string> values(const std::string& flag) const;
    /// Throws an Error unless it is a whole number of 1 or more.
    std::optional<std::size_t> count(const std::string& flag) const;

    /// The file of --recipe, or else `base`, with the other options over it.
    Recipe recipe(const Recipe& base = {}) const;
};

struct Command {
    std::string name;
    std::string help;
    std::string operands; ///< their name in the help
    int operandCount = 1; ///< -1: one or more
    std::vector<Flag> flags;
    /// May throw an Error, which becomes a message and an exit status.
    Exit (*run)(const Arguments& arguments) = nullptr;
    bool takesRecipe = true;
};

Command chunkCommand();
Command importCommand();
Command cleanCommand();
Command tokensCommand();
Command reportCommand();
Command codeCommand();
Command cacheCommand();
/// `eval` and `tune`.
std::vector<Command> tuningCommands();
/// `batch` and `diff`.
std::vector<Command> corpusCommands();

} // namespace chunkscope::cli
