#include "core/recipe/model_files/model_card.h"

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/platform/files.h"
#include "core/recipe/model_files/hub_cache.h"
#include "core/recipe/model_presets.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace chunkscope {

namespace fs = std::filesystem;

namespace {

using Json = nlohmann::json;

constexpr std::size_t maxCardMib = 16;

/// Hands the JSON of a file to `read`, if there is such a file. Tells whether there is.
template <class Read>
bool readJson(const fs::path& file, const Read& read) {
    if (std::error_code ignored; !fs::is_regular_file(file, ignored))
        return false;
    try {
        read(Json::parse(readFile(file, maxCardMib)));
        return true;
    } catch (const Json::exception&) {
        throw Error(ErrorCode::Damaged, "This is not JSON, or a field is missing or of the wrong kind.",
                    "Delete the file, and get the model again.", file.string());
    }
}

struct Modules {
    /// Named from the model's folder. Empty if there is no pooling module.
    std::string poolingFile;
    bool normalizes = false;
    std::string unsupported;
};

Modules readModules(const fs::path& folder) {
    Modules modules;
    readJson(folder / "modules.json", [&](const Json& list) {
        for (const Json& module : list) {
            const auto& type = module.at("type").get_ref<const std::string&>();
            const std::string kind = type.substr(type.rfind('.') + 1);
            const std::string path = module.value("path", "");
            // The name becomes part of a path that a download writes to.
            const bool isPlainName = !path.empty() && std::all_of(path.begin(), path.end(), [](unsigned char c) {
                return std::isalnum(c) != 0 || c == '_' || c == '-';
            });
            if (kind == "Pooling" && isPlainName)
                modules.poolingFile = path + "/config.json";
            else if (kind == "Normalize")
                modules.normalizes = true;
            else if (kind != "Transformer" || !path.empty())
                modules.unsupported = "a " + excerpt(kind, 40) + " module";
        }
    });
    return modules;
}

void readPooling(const Json& file, ModelCard& card) {
    // Newer files name the mode, and older ones have a switch for each.
    std::vector<std::string> modes;
    constexpr std::string_view switchPrefix = "pooling_mode_";
    for (const auto& [name, value] : file.items()) {
        if (name == "pooling_mode")
            modes = value.is_array() ? value.get<std::vector<std::string>>() : std::vector{value.get<std::string>()};
        else if (name.starts_with(switchPrefix) && value == true)
            modes.push_back(name.substr(switchPrefix.size()));
    }
    const std::string mode = joined(modes, " and ");
    if (mode == "cls" || mode == "cls_token")
        card.pooling = Pooling::FirstToken;
    else if (mode == "max" || mode == "max_tokens")
        card.pooling = Pooling::Max;
    else if (mode != "mean" && mode != "mean_tokens")
        card.unsupportedStep = "the pooling \"" + excerpt(mode, 60) + '"';
    if (!file.value("include_prompt", true))
        card.unsupportedStep = "a pooling that leaves out the prefix";
}

void readPrompts(const Json& file, ModelCard& card) {
    const auto prompts = file.find("prompts");
    if (prompts == file.end() || !prompts->is_object())
        return;
    const auto usual = file.find("default_prompt_name");
    const std::string otherwise =
        usual != file.end() && usual->is_string() ? prompts->value(usual->get<std::string>(), "") : "";
    card.queryPrefix = prompts->value("query", otherwise);
    for (const char* name : {"document", "passage", "corpus"})
        if (card.passagePrefix.empty())
            card.passagePrefix = prompts->value(name, "");
    if (card.passagePrefix.empty() && !prompts->contains("document"))
        card.passagePrefix = otherwise;
}

/// 0 if it is absent, or is the huge number that stands for no limit.
std::size_t limitIn(const Json& file, const char* name) {
    const auto found = file.find(name);
    return found != file.end() && found->is_number_unsigned() && *found <= 1'000'000 ? found->get<std::size_t>() : 0;
}

bool isClassifier(const fs::path& folder) {
    bool result = false;
    readJson(folder / "config.json", [&](const Json& config) {
        if (const auto names = config.find("architectures"); names != config.end())
            for (const Json& name : *names)
                result = result || name.get_ref<const std::string&>().ends_with("Classification");
    });
    return result;
}

bool isWhole(const fs::path& snapshot) {
    std::error_code ignored;
    if (!fs::exists(snapshot / "config.json", ignored) || !fs::exists(snapshot / "model.safetensors", ignored) ||
        !hf::hasTokenizer(snapshot))
        return false;
    // Another client may have fetched only the weights. Guessing the pooling would give wrong vectors without a word.
    const std::vector<std::string> files = modelCardFiles(snapshot);
    return isClassifier(snapshot) || std::all_of(files.begin(), files.end(), [&](const std::string& file) {
               return hf::isSettled(snapshot, file);
           });
}

} // namespace

std::string sourceOfModel(const std::string& name) {
    const std::optional<ModelPreset> preset = presetOfModel(name);
    if (!preset || preset->name != name)
        return name;
    if (preset->source.empty())
        throw Error(ErrorCode::Option, printable(name) + " does not run on this computer.",
                    "Name it with --embedder, and its server with --endpoint.");
    return preset->source;
}

std::optional<fs::path> folderOfModel(const std::string& source) {
    if (std::error_code ignored; !source.starts_with(hf::hubPrefix))
        return fs::is_directory(source, ignored) ? std::optional<fs::path>(source) : std::nullopt;
    for (const fs::path& snapshot : hf::snapshotsOf(source.substr(hf::hubPrefix.size())))
        if (isWhole(snapshot))
            return snapshot;
    return std::nullopt;
}

ModelCard readModelCard(const fs::path& folder) {
    const Modules modules = readModules(folder);
    ModelCard card{.normalizes = modules.normalizes, .unsupportedStep = modules.unsupported};
    if (!modules.poolingFile.empty() &&
        !readJson(folder / modules.poolingFile, [&](const Json& file) { readPooling(file, card); }))
        throw Error(ErrorCode::Damaged, "The model's " + modules.poolingFile + " is missing.",
                    "Copy the model's whole folder, with the folders in it.", folder.string());
    readJson(folder / "config_sentence_transformers.json", [&](const Json& file) { readPrompts(file, card); });

    readJson(folder / "sentence_bert_config.json", [&](const Json& file) {
        card.inputLimit = limitIn(file, "max_seq_length");
        card.lowersCase = file.value("do_lower_case", false);
    });
    if (card.inputLimit == 0)
        readJson(folder / "tokenizer_config.json",
                 [&](const Json& file) { card.inputLimit = limitIn(file, "model_max_length"); });
    readJson(folder / "config.json", [&](const Json& config) {
        // The other families number an input's positions from 2.
        const std::string type = config.value("model_type", "");
        const std::size_t unused = type == "bert" || type == "distilbert" ? 0 : 2;
        const std::size_t positions = std::max(limitIn(config, "max_position_embeddings"), unused) - unused;
        if (card.inputLimit == 0 || (positions > 0 && positions < card.inputLimit))
            card.inputLimit = positions;
    });
    return card;
}

std::vector<std::string> modelCardFiles(const fs::path& folder) {
    std::vector<std::string> files{"modules.json", "tokenizer_config.json"};
    if (const Modules modules = readModules(folder); !modules.poolingFile.empty())
        files.insert(files.end(),
                     {modules.poolingFile, "sentence_bert_config.json", "config_sentence_transformers.json"});
    return files;
}

} // namespace chunkscope
