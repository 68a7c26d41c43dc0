#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/usage.h"
#include "core/base/error.h"
#include "core/base/version.h"
#include "core/corpus/worker_main.h"
#include "core/read/pdf/pdf_formats.h"
#include "core/recipe/option_values.h"

#include <CLI/CLI.hpp>

namespace {

using namespace chunkscope;
using namespace chunkscope::cli;

std::string valueName(const Option& option) {
    std::string names;
    for (const Choice& choice : option.choices)
        names.append(names.empty() ? "" : "|").append(choice.name);
    if (option.type == Option::Type::Choice)
        return names;
    if (option.type == Option::Type::Amount)
        return "N|N%";
    return option.type == Option::Type::Json ? "JSON" : option.type == Option::Type::Text ? "TEXT" : "N";
}

void addFlag(CLI::App& parser, const Flag& flag, Arguments& arguments) {
    const std::string names = (flag.letter != 0 ? std::string{'-', flag.letter, ','} : "") + "--" + flag.name;
    const auto store = [&arguments, name = flag.name](const CLI::results_t& values) {
        arguments.flags[name] = values;
        return true;
    };
    if (flag.value.empty())
        parser.add_flag_callback(names, [store] { store({""}); }, flag.help);
    else
        parser.add_option(names, store, flag.help)
            ->type_name(flag.value)
            ->required(flag.count == Flag::Count::Required)
            ->multi_option_policy(flag.count == Flag::Count::Repeated ? CLI::MultiOptionPolicy::TakeAll
                                                                      : CLI::MultiOptionPolicy::TakeLast);
}

void addOperands(CLI::App& parser, const Command& command, Arguments& arguments) {
    const auto add = [&](const std::string& name, int count) {
        const auto store = [&arguments](const std::vector<std::string>& values) {
            arguments.operands.insert(arguments.operands.end(), values.begin(), values.end());
        };
        parser.add_option_function<std::vector<std::string>>(name, store)
            ->type_name("")
            ->required()
            ->expected(count)
            ->allow_extra_args(count < 0);
    };
    // CLI11 2.4 allows no space in a name, so "PROJECT REVIEW" is one operand and then the others.
    if (const std::size_t space = command.operands.find(' '); space != std::string::npos) {
        add(command.operands.substr(0, space), 1);
        add(command.operands.substr(space + 1), command.operandCount < 0 ? -1 : command.operandCount - 1);
    } else if (command.operandCount != 0) {
        add(command.operands, command.operandCount);
    }
}

void addRecipeOptions(CLI::App& parser, Arguments& arguments) {
    addFlag(parser, {"recipe", "FILE", "A saved recipe. The other recipe options override it."}, arguments);
    for (const Option& option : allOptions()) {
        const auto store = [&](const CLI::results_t& values) {
            arguments.settings.emplace_back(option.name, option_values::stripped(option, values.back()));
            return true;
        };
        parser.add_option("--" + std::string(option.name), store, std::string(option.help))
            ->type_name(valueName(option))
            ->default_str(option.get({}))
            ->take_last()
            ->group("Recipe options");
    }
}

Exit run(int argc, char** argv) {
    addPdfFormats();
    serveWorkerIfAsked(argc, argv);
    std::vector<Command> commands{chunkCommand(), importCommand(), shareCommand(),
                                  cleanCommand(), tokensCommand(), reportCommand()};
    for (const std::vector<Command>& group : {tuningCommands(), corpusCommands()})
        commands.insert(commands.end(), group.begin(), group.end());
    commands.insert(commands.end(), {codeCommand(), cacheCommand()});
    checkWords(std::vector<std::string>(argv + 1, argv + argc), commands);
    CLI::App parser("Cuts documents into chunks for retrieval, exactly as the Chunkscope window shows them.",
                    "chunkscope-cli");
    parser.set_version_flag("--version", std::string(version()));
    parser.footer("Exit status: 0 ready; 1 a document failed, or --fail-on met its finding; 2 wrong options; 3 empty.");
    parser.require_subcommand(1);
    Arguments arguments;
    for (const Command& command : commands) {
        CLI::App& own = *parser.add_subcommand(command.name, command.help);
        addOperands(own, command, arguments);
        for (const Flag& flag : command.flags)
            addFlag(own, flag, arguments);
        if (command.takesRecipe)
            addRecipeOptions(own, arguments);
    }
    try {
        parser.parse(argc, argv);
    } catch (const CLI::Success& request) {
        parser.exit(request);
        return Exit::Ready;
    } catch (const CLI::ParseError& error) {
        throw Error(ErrorCode::Option, std::string(error.what()) + ".",
                    "Run with --help for the commands and options.");
    }

    for (const Command& command : commands)
        if (parser.got_subcommand(command.name))
            return command.run(arguments);
    return Exit::Usage;
}

} // namespace

int main(int argc, char** argv) {
    Exit status = Exit::Failed;
    try {
        status = run(argc, argv);
    } catch (const Error& error) {
        say(error.what());
        status = error.code() == ErrorCode::Option ? Exit::Usage : Exit::Failed;
    } catch (const std::bad_alloc&) {
        say("Out of memory. Give the program more, or divide the document.");
    } catch (const std::exception& error) {
        say(error.what());
    }
    clearProgress();
    return static_cast<int>(status);
}
