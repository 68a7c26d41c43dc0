#include "core/recipe/model_presets.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/platform/files.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace chunkscope {

namespace embedded {
std::string_view modelPresets();
}

namespace {

std::size_t limitOf(const nlohmann::json& entry, const char* field) {
    const auto& limit = entry.at(field);
    if (!limit.is_number_unsigned() || limit == 0)
        throw Error(ErrorCode::Option, "The limit of \"" + entry.value("name", "") + "\" is not a count of tokens.",
                    "Give a whole number above 0.");
    return limit.get<std::size_t>();
}

ModelPreset presetOf(const nlohmann::json& entry, std::string_view kind) {
    ModelPreset preset{.name = entry.at("name").get<std::string>(),
                       .note = entry.value("note", ""),
                       .source = entry.value("source", ""),
                       .megabytes = entry.value("megabytes", std::uint32_t{0}),
                       .queryPrefix = entry.value("query-prefix", ""),
                       .passagePrefix = entry.value("passage-prefix", "")};
    if (kind == "chat") {
        preset.limit = limitOf(entry, "window");
        preset.tokenizer = entry.value("tokenizer", "");
        if (preset.tokenizer.empty())
            preset.note += std::string(preset.note.empty() ? "" : " ") +
                           "Counts are approximate: cl100k_base stands in for this model's tokenizer.";
    } else if (kind == "embedding") {
        preset.limit = limitOf(entry, "limit");
        preset.tokenizer =
            preset.source.empty() ? entry.at("tokenizer").get<std::string>() : entry.value("tokenizer", preset.source);
    } else {
        preset.source = entry.at("source").get<std::string>();
    }
    return preset;
}

void mergePresets(ModelPresets& all, std::string_view json) {
    const auto file = nlohmann::json::parse(json);
    for (const auto& [kind, presets] : {std::pair{"chat", &all.chat},
                                        {"embedding", &all.embedding},
                                        {"rerankers", &all.rerankers},
                                        {"names", &all.names}}) {
        if (file.is_object() && !file.contains(kind))
            continue;
        for (const auto& entry : file.at(kind)) {
            const ModelPreset preset = presetOf(entry, kind);
            const auto same = std::find_if(presets->begin(), presets->end(),
                                           [&](const ModelPreset& known) { return known.name == preset.name; });
            (same == presets->end() ? presets->emplace_back() : *same) = preset;
        }
    }
}

} // namespace

ModelPresets loadModelPresets() {
    ModelPresets presets;
    mergePresets(presets, embedded::modelPresets());
    const std::filesystem::path own = configFolder() / "models.json";
    if (std::error_code ignored; !std::filesystem::exists(own, ignored))
        return presets;
    try {
        mergePresets(presets, readFile(own));
    } catch (const nlohmann::json::exception& error) {
        throw Error(ErrorCode::Option, "These are not model presets: " + validUtf8(error.what()) + ".",
                    "Give each chat model a name and a window, each embedding model a name, a limit and a tokenizer or "
                    "source, and other models a name and a source.",
                    own.string());
    } catch (const Error& error) {
        throw error.in(own.string());
    }
    return presets;
}

std::optional<ModelPreset> presetOfModel(const std::string& model) {
    ModelPresets presets = loadModelPresets();
    std::vector<ModelPreset> all = std::move(presets.embedding);
    all.insert(all.end(), presets.rerankers.begin(), presets.rerankers.end());
    all.insert(all.end(), presets.names.begin(), presets.names.end());
    for (const ModelPreset& preset : all)
        if (preset.name == model || (!model.empty() && asciiLower(preset.source) == asciiLower(model)))
            return preset;
    // A copy of e5 needs its prefixes as much as the original, and its files do not hold them.
    const std::filesystem::path folder = (std::filesystem::path(model) / "").parent_path().filename();
    for (const ModelPreset& preset : all)
        if (!model.starts_with("hf:") && !preset.source.empty() && preset.name == folder)
            return preset;
    return std::nullopt;
}

} // namespace chunkscope
