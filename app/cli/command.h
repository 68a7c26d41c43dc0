#pragma once

// app/cli is the program chunkscope-cli. Each command is a Command, made in a file of its own and listed in main.cpp,
// which parses the command line into Arguments. console.h is where results and messages go.

#include "core/corpus/project/input.h"
#include "core/corpus/workers/worker_process.h"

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

    /// Whether --endpoint is on the command line, which is the only consent to send text.
    bool namesEndpoint() const;

    /// The file of --recipe, or else `base`, with the other options over it. Downloads the models that they name.
    Recipe recipe(const Recipe& base = {}) const;

    /// Opens a file, a folder or a project, with `recipe` applied to its recipe, and says which files it leaves out.
    Input input(const std::string& path) const;

    /// For a command that takes one document: the only one, or the one that `documentFlag` names.
    ProjectDocument chosenDocument(const Input& input) const;

    /// The models, with the consent that the typed options give, and for several documents a reader in worker
    /// processes. Says so where the recipe names an endpoint that it may not use.
    Services services(const Input& input) const;

    /// From the flags that `withWorkerFlags` adds.
    WorkerOptions workerOptions() const;
};

/// --doc-id, for `chosenDocument`.
Flag documentFlag();

/// A command's own flags, and those that limit the worker processes which read a folder's documents.
std::vector<Flag> withWorkerFlags(std::vector<Flag> flags);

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
Command shareCommand();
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
