#include "core/export/tuning/tuning_command.h"

#include "core/recipe/options.h"
#include "core/recipe/recipe_code.h"

#include <filesystem>
#include <utility>

namespace chunkscope {

std::string tuningCommand(const TuningReport& report) {
    Recipe recipe = report.plan.recipe;
    recipe.clean.maskNames.clear();
    const std::size_t budget = report.plan.retrieval.budget;
    const std::size_t topK = std::exchange(recipe.budget.topK, BudgetOptions().topK);
    std::string command = asCommandLine(recipe, report.input, "tune");
    command.erase(command.find_last_not_of('\n') + 1);
    const auto add = [&](const std::string& flag, const std::string& value) {
        command += " --" + flag + " " + shellWord(value);
    };

    // A project brings its own recipe, which may since have become the recommended one.
    if (std::filesystem::path(report.input).extension() == ".chunkscope")
        for (const char* name : {"strategy", "size", "overlap", "parent-size"})
            if (const Option& option = findOption(name); option.get(recipe) == option.get({}))
                add(name, option.get(recipe));
    if (!report.questionFile.empty())
        add("questions", report.questionFile);
    add(budget > 0 ? "budget" : "top-k", std::to_string(budget > 0 ? budget : topK));
    const GridLists lists = listsOf(report.sweep.grid);
    const GridLists usual = listsOf(usualGrid(recipe));
    if (lists.strategies != usual.strategies)
        add("strategies", lists.strategies);
    if (lists.sizes != usual.sizes)
        add("sizes", lists.sizes);
    if (lists.overlaps != usual.overlaps)
        add("overlaps", lists.overlaps);
    if (lists.parentFactors != usual.parentFactors || lists.strategies != usual.strategies)
        add("parents", lists.parentFactors);
    return command + (report.plan.allExact ? " --exact" : "") + " --report report.html";
}

} // namespace chunkscope
