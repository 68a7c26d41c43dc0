#include "core/export/chunk_ids.h"

#include "core/base/sha256.h"
#include "core/chunk/strategy.h"
#include "core/recipe/options.h"

#include <nlohmann/json.hpp>

namespace chunkscope {

namespace {

std::string hashOf(const nlohmann::json& value) {
    return sha256(value.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
}

/// The recipe with one spelling for all that cut alike.
Recipe canonical(const Result& result) {
    const ChunkOptions defaults;
    Recipe recipe = result.recipe;
    ChunkOptions& chunk = recipe.chunk;
    const auto resolve = [&](Amount& amount, Amount usual) {
        amount = amount.of(chunk.size) == usual.of(chunk.size) ? usual : Amount{amount.of(chunk.size)};
    };
    resolve(chunk.overlap, defaults.overlap);
    resolve(chunk.minSize, defaults.minSize);
    recipe.embedder.tokenizer =
        chunk.unit == Unit::Tokens ? result.tokenizer->fingerprint() : EmbedderOptions().tokenizer;
    return recipe;
}

} // namespace

std::string settingsHash(const Result& result) {
    const Recipe recipe = canonical(result);
    nlohmann::json settings = nlohmann::json::object();
    for (const Option& option : allOptions())
        if (option.role == Option::Role::Shapes && usesOption(recipe.chunk.strategy, option.name) &&
            option.get(recipe) != option.get({}))
            settings[std::string(option.name)] = option.get(recipe);
    return hashOf(settings);
}

std::string chunkId(const Record& r, const std::string& settings) {
    if (r.policy == "word-window-v1")
        return hashOf({r.policy, r.docId, r.rawSha256, r.textSha256, r.maxSize, r.overlap, r.wordStart, r.wordEnd});
    return hashOf({r.policy, r.docId, r.rawSha256, r.textSha256, settings, r.charStart, r.charEnd});
}

std::string parentId(const Record& document, const RecordParent& parent, const std::string& policy,
                     const std::string& settings) {
    return hashOf({"parent", policy, document.docId, document.rawSha256, document.textSha256, settings,
                   parent.charStart, parent.charEnd});
}

} // namespace chunkscope
