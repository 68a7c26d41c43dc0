#include "app/cli/usage.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/recipe/suggestion.h"

#include <algorithm>

namespace chunkscope::cli {

namespace {

std::string quotedWord(std::string_view word) {
    return '"' + excerpt(validUtf8(word), 60) + '"';
}

/// A command's own flags and its recipe options.
std::vector<Flag> flagsOf(const Command& command) {
    std::vector<Flag> flags = command.flags;
    flags.push_back({.name = "help", .letter = 'h'});
    if (command.takesRecipe) {
        flags.push_back({"recipe", "FILE"});
        for (const Option& option : allOptions())
            flags.push_back({std::string(option.name), "VALUE"});
    }
    return flags;
}

template <class Named>
std::vector<std::string> namesOf(const std::vector<Named>& all) {
    std::vector<std::string> names(all.size());
    std::ranges::transform(all, names.begin(), &Named::name);
    return names;
}

Error unknownCommand(const std::string& word, const std::vector<Command>& commands) {
    const std::string list = "The commands are " + joined(namesOf(commands), ", ") + ".";
    if (word.empty() || word.starts_with('-'))
        return {ErrorCode::Option, "A command must come first, as in \"chunkscope-cli chunk FILE\".", list};
    std::string guess;
    if (const auto nearest = nearestName(word, namesOf(commands)))
        guess = "Did you mean " + *nearest + "? ";
    else if (std::error_code ignored; std::filesystem::exists(word, ignored))
        guess = "To cut that into chunks, put chunk before it. ";
    return {ErrorCode::Option, "There is no command " + quotedWord(word) + ".", guess + list};
}

Error unknownOption(const std::string& typed, const Command& command, const std::vector<Command>& commands) {
    const std::string name = typed.substr(std::min(typed.find_first_not_of('-'), typed.size()));
    std::vector<std::string> owners;
    for (const Command& other : commands)
        if (std::ranges::count(flagsOf(other), name, &Flag::name) > 0)
            owners.push_back(other.name);
    std::string remedy = "\"chunkscope-cli " + command.name + " --help\" lists its options.";
    if (!owners.empty() && std::ranges::count(owners, command.name) == 0)
        remedy.insert(0, "It belongs to " + joined(owners, ", ") + ". ");
    else if (const auto nearest = nearestName(name, namesOf(flagsOf(command))))
        remedy = "Did you mean --" + *nearest + "?";
    return {ErrorCode::Option, command.name + " has no option " + quotedWord(typed) + ".", remedy};
}

void checkOperands(const Command& command, const std::vector<std::string>& operands) {
    const auto given = std::ssize(operands);
    if (given < std::abs(command.operandCount))
        throw Error(ErrorCode::Option,
                    command.name + " needs " + (command.operandCount == 2 ? "two " : "") + command.operands + ".",
                    "\"chunkscope-cli " + command.name + " --help\" says more.");
    if (command.operandCount >= 0 && given > command.operandCount)
        throw Error(ErrorCode::Option,
                    command.name + " does not know what to do with " + quotedWord(operands[command.operandCount]) + ".",
                    command.operandCount != 1 ? "Leave it out."
                                              : "It takes one " + command.operands +
                                                    ". Put quotes around a name or a value that has spaces.");
}

} // namespace

void checkWords(std::span<const std::string> words, const std::vector<Command>& commands) {
    const auto asksForHelp = [](const std::string& word) { return word == "--help" || word == "-h"; };
    const std::string first = words.empty() ? "" : words[0];
    if (asksForHelp(first) || first == "--version")
        return;
    const auto command = std::ranges::find(commands, first, &Command::name);
    if (command == commands.end())
        throw unknownCommand(first, commands);
    if (std::ranges::any_of(words, asksForHelp))
        return;

    const std::vector<Flag> flags = flagsOf(*command);
    std::vector<std::string> operands;
    bool optionsHaveEnded = false;
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string& word = words[i];
        if (optionsHaveEnded || word.size() < 2 || word[0] != '-') {
            operands.push_back(word);
        } else if (word == "--") {
            optionsHaveEnded = true;
        } else {
            const bool isLong = word[1] == '-';
            const std::string typed = word.substr(0, word.find('='));
            const auto flag = isLong ? std::ranges::find(flags, typed.substr(2), &Flag::name)
                                     : std::ranges::find(flags, word[1], &Flag::letter);
            // "-overlap" would otherwise be -o with the value "verlap".
            if (flag == flags.end() || (!isLong && std::ranges::count(flags, typed.substr(1), &Flag::name) > 0))
                throw unknownOption(typed, *command, commands);
            const bool valueFollows = !flag->value.empty() && (isLong ? typed == word : word.size() == 2);
            if (valueFollows && ++i == words.size())
                throw Error(ErrorCode::Option, typed + " needs a value.", "Write it after the option.");
        }
    }
    checkOperands(*command, operands);
}

} // namespace chunkscope::cli
