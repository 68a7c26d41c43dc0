#include "app/cli/command.h"

#include "app/cli/console.h"
#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/chunk/strategy.h"
#include "core/clean/clean.h"
#include "core/corpus/chunker.h"
#include "core/corpus/record_models.h"
#include "core/corpus/workers/isolated_reader.h"
#include "core/models/models.h"
#include "core/platform/http.h"

#include <charconv>

namespace chunkscope::cli {

std::vector<std::string> Arguments::values(const std::string& flag) const {
    return has(flag) ? flags.at(flag) : std::vector<std::string>();
}

std::string Arguments::value(const std::string& flag, const std::string& fallback) const {
    return has(flag) ? flags.at(flag).back() : fallback;
}

std::optional<std::size_t> Arguments::count(const std::string& flag) const {
    if (!has(flag))
        return std::nullopt;
    const std::string text(trimmed(validUtf8(value(flag))));
    std::size_t number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ptr != text.data() + text.size() || number == 0)
        throw Error(ErrorCode::Option, "--" + flag + " cannot be \"" + text + "\".",
                    "Give a whole number of 1 or more.");
    return number;
}

bool Arguments::namesEndpoint() const {
    return !consentOf(settings).endpoints.empty();
}

Recipe Arguments::recipe(const Recipe& base) const {
    Recipe recipe =
        withTypedOptions(has("recipe") ? loadRecipeOrProject(value("recipe")) : base, settings, terminalWork());
    checkCleaning(recipe.clean);
    return recipe;
}

Input Arguments::input(const std::string& path) const {
    Input opened = openInput(path, {}, terminalWork());
    opened.project.recipe = recipe(opened.project.recipe);
    if (const std::string notice = opened.notice(); !notice.empty())
        say(path + ": " + notice);
    return opened;
}

ProjectDocument Arguments::chosenDocument(const Input& input) const {
    if (input.isOneDocument() && (!has("doc-id") || input.kind == Input::Kind::File)) {
        ProjectDocument only = input.project.documents[0];
        only.id = value("doc-id", only.id);
        return only;
    }
    if (const ProjectDocument* named = input.project.find(value("doc-id")))
        return *named;
    const std::vector<ProjectDocument>& all = input.project.documents;
    throw Error(ErrorCode::Option,
                has("doc-id") ? "It has no document \"" + value("doc-id") + "\"."
                              : "It has " + counted(all.size(), "document") + ", and this command takes one.",
                all.empty() ? "Name a file." : "Name one with --doc-id, such as \"" + all[0].id + "\".",
                input.path.string());
}

Services Arguments::services(const Input& input) const {
    const auto models = std::make_shared<const Models>(consentOf(settings));
    const Recipe& recipe = input.project.recipe;
    refuseUnaskedDownload(recipe);
    if (!recipe.retrieval.endpoint.empty() && !models->hasEmbedder(recipe) &&
        descriptorOf(recipe.chunk.strategy).comparesMeaning)
        say("The recipe names the endpoint " + publicUrl(recipe.retrieval.endpoint) +
            ", but nothing is sent without --endpoint. Shared words stand in for embeddings.");
    if (input.isOneDocument())
        return {models};
    return {models, readingWith(std::make_shared<IsolatedReader>(workerOptions()))};
}

WorkerOptions Arguments::workerOptions() const {
    constexpr std::size_t longestTimeout = 1'000'000'000;
    WorkerOptions options{.maxMemoryMib = count("max-memory-mib").value_or(0)};
    if (const auto seconds = count("timeout"))
        options.timeout = std::chrono::seconds(std::min(*seconds, longestTimeout));
    return options;
}

Flag documentFlag() {
    return {"doc-id", "ID", "Which document of a folder or a project: its path from the folder."};
}

std::vector<Flag> withWorkerFlags(std::vector<Flag> flags) {
    flags.push_back({"timeout", "SECONDS",
                     "Fail a document of a folder whose reader makes no progress for so long. 120 if not given."});
    flags.push_back({"max-memory-mib", "N",
                     "Fail one whose reader needs more memory. Three quarters of the computer's if not given."});
    return flags;
}

} // namespace chunkscope::cli
