#include "core/models/local/encoder/weights.h"

namespace chunkscope::encoder {

namespace {

struct LayerNames {
    const char *layer, *query, *key, *value, *attentionOutput, *attentionNorm, *widen, *narrow, *outputNorm;
};

LayerNames layerNamesOf(Family family) {
    if (family == Family::DistilBert)
        return {"transformer.layer.", "attention.q_lin", "attention.k_lin", "attention.v_lin",  "attention.out_lin",
                "sa_layer_norm",      "ffn.lin1",        "ffn.lin2",        "output_layer_norm"};
    if (family == Family::MpNet)
        return {"encoder.layer.",      "attention.attn.q",   "attention.attn.k", "attention.attn.v", "attention.attn.o",
                "attention.LayerNorm", "intermediate.dense", "output.dense",     "output.LayerNorm"};
    return {"encoder.layer.",       "attention.self.query",   "attention.self.key",
            "attention.self.value", "attention.output.dense", "attention.output.LayerNorm",
            "intermediate.dense",   "output.dense",           "output.LayerNorm"};
}

Affine findNorm(const Safetensors& file, const std::string& name, std::size_t width) {
    // The first BERT models came from TensorFlow, and kept its names.
    const bool isOld = file.has(name + ".gamma");
    return {&file.get(name + (isOld ? ".gamma" : ".weight"), {width}),
            &file.get(name + (isOld ? ".beta" : ".bias"), {width})};
}

} // namespace

Affine findLinear(const Safetensors& file, const std::string& name, std::size_t outputs, std::size_t inputs) {
    return {&file.get(name + ".weight", {outputs, inputs}), &file.get(name + ".bias", {outputs})};
}

Weights findWeights(const Config& config, const Safetensors& file) {
    const std::string words = "embeddings.word_embeddings.weight";
    const std::size_t width = config.width;
    Weights weights;
    for (const auto& [name, tensor] : file.all())
        if (name.ends_with(words))
            weights.prefix = name.substr(0, name.size() - words.size());
    const std::string& prefix = weights.prefix;

    weights.words = &file.get(prefix + words, {config.vocabulary, width});
    weights.positions = &file.get(prefix + "embeddings.position_embeddings.weight", {config.positions, width});
    if (config.tokenTypes > 0)
        weights.tokenTypes = &file.get(prefix + "embeddings.token_type_embeddings.weight", {config.tokenTypes, width});
    if (config.family == Family::MpNet)
        weights.distanceBias =
            &file.get(prefix + "encoder.relative_attention_bias.weight", {Weights::distanceBuckets, config.heads});
    weights.inputNorm = findNorm(file, prefix + "embeddings.LayerNorm", width);

    const LayerNames names = layerNamesOf(config.family);
    for (std::size_t i = 0; i < config.layers; ++i) {
        const std::string layer = prefix + names.layer + std::to_string(i) + '.';
        weights.layers.push_back({.query = findLinear(file, layer + names.query, width, width),
                                  .key = findLinear(file, layer + names.key, width, width),
                                  .value = findLinear(file, layer + names.value, width, width),
                                  .attentionOutput = findLinear(file, layer + names.attentionOutput, width, width),
                                  .attentionNorm = findNorm(file, layer + names.attentionNorm, width),
                                  .widen = findLinear(file, layer + names.widen, config.innerWidth, width),
                                  .narrow = findLinear(file, layer + names.narrow, width, config.innerWidth),
                                  .outputNorm = findNorm(file, layer + names.outputNorm, width)});
    }
    return weights;
}

} // namespace chunkscope::encoder
