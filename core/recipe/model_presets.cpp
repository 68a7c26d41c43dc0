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

void merge(std::vector<ModelPreset>& presets, const nlohmann::json& file, bool chat) {
    const char* kind = chat ? "chat" : "embedding";
    if (file.is_object() && !file.contains(kind))
        return;
    for (const auto& entry : file.at(kind)) {
        const auto& limit = entry.at(chat ? "window" : "limit");
        ModelPreset preset{entry.at("name").get<std::string>(),
                           chat ? entry.value("tokenizer", "") : entry.at("tokenizer").get<std::string>(),
                           limit.is_number_unsigned() ? limit.get<std::size_t>() : 0, entry.value("note", "")};
        if (preset.limit == 0)
            throw Error(ErrorCode::Option, "The limit of \"" + preset.name + "\" is not a count of tokens.",
                        "Give a whole number above 0.");
        if (preset.tokenizer.empty())
            preset.note += std::string(preset.note.empty() ? "" : " ") +
                           "Counts are approximate: cl100k_base stands in for this model's tokenizer.";
        const auto same = std::find_if(presets.begin(), presets.end(),
                                       [&](const ModelPreset& known) { return known.name == preset.name; });
        (same == presets.end() ? presets.emplace_back() : *same) = preset;
    }
}

void merge(ModelPresets& presets, std::string_view json) {
    const auto file = nlohmann::json::parse(json);
    merge(presets.chat, file, true);
    merge(presets.embedding, file, false);
}

} // namespace

ModelPresets loadModelPresets() {
    ModelPresets presets;
    merge(presets, embedded::modelPresets());
    const std::filesystem::path own = configFolder() / "models.json";
    if (std::error_code ignored; !std::filesystem::exists(own, ignored))
        return presets;
    try {
        merge(presets, readFile(own));
    } catch (const nlohmann::json::exception& error) {
        throw Error(ErrorCode::Option, "These are not model presets: " + validUtf8(error.what()) + ".",
                    "Give each chat model a name and a window, and each embedding model a name, a limit and a "
                    "tokenizer.",
                    own.string());
    } catch (const Error& error) {
        throw error.in(own.string());
    }
    return presets;
}

} // namespace chunkscope
