#include "core/models/local/encoder/config.h"

#include "core/base/wording.h"

#include <nlohmann/json.hpp>

namespace chunkscope::encoder {

namespace {

Error wrongConfig(const std::string& fault) {
    return {ErrorCode::Damaged, "The model's config.json is damaged: " + fault + ".",
            "Delete the file, and get the model again."};
}

/// `largest` is far above that of any published encoder.
std::size_t countIn(const nlohmann::json& config, const char* name, std::size_t largest) {
    const auto found = config.find(name);
    if (found == config.end() || !found->is_number_unsigned() || *found == 0)
        throw wrongConfig("its " + std::string(name) + " is not a count");
    if (*found > largest)
        throw Error(ErrorCode::Limit,
                    "The model's " + std::string(name) + " is past the limit of " + grouped(largest) + ".",
                    "Serve the model with another program, and name that with --endpoint.");
    return found->get<std::size_t>();
}

Family familyOf(const nlohmann::json& config) {
    const std::string type = config.value("model_type", "");
    // Such a model brings Python code of its own, whatever type it claims.
    if (const auto code = config.find("auto_map"); code != config.end() && code->contains("AutoModel"))
        throw cannotRun("needs code of its own");
    if (config.value("position_embedding_type", "absolute") != "absolute" || config.value("is_decoder", false))
        throw cannotRun("has another kind of attention than BERT");
    if (type == "bert")
        return Family::Bert;
    if (type == "roberta" || type == "xlm-roberta" || type == "camembert")
        return Family::Roberta;
    if (type == "distilbert")
        return Family::DistilBert;
    if (type == "mpnet")
        return Family::MpNet;
    throw cannotRun(type.empty() ? "names no architecture" : "has the architecture " + excerpt(type, 40));
}

Activation activationNamed(const std::string& name) {
    if (name == "gelu")
        return Activation::Gelu;
    if (name == "gelu_new" || name == "gelu_fast" || name == "gelu_pytorch_tanh")
        return Activation::GeluTanh;
    if (name == "relu")
        return Activation::Relu;
    throw cannotRun("uses the activation " + excerpt(name, 40));
}

Config configOf(const nlohmann::json& json) {
    Config config{.family = familyOf(json)};
    const bool isDistilled = config.family == Family::DistilBert;
    config.layers = countIn(json, isDistilled ? "n_layers" : "num_hidden_layers", 128);
    config.heads = countIn(json, isDistilled ? "n_heads" : "num_attention_heads", 256);
    config.width = countIn(json, isDistilled ? "dim" : "hidden_size", 8192);
    config.innerWidth = countIn(json, isDistilled ? "hidden_dim" : "intermediate_size", 32'768);
    config.vocabulary = countIn(json, "vocab_size", 2'000'000);
    config.positions = countIn(json, "max_position_embeddings", 16'384);
    if (config.family == Family::Bert || config.family == Family::Roberta)
        config.tokenTypes = json.contains("type_vocab_size") ? countIn(json, "type_vocab_size", 256) : 2;
    if (config.family == Family::Roberta || config.family == Family::MpNet)
        config.firstPosition = json.value("pad_token_id", std::uint32_t{1}) + std::size_t{1};
    config.activation = activationNamed(json.value(isDistilled ? "activation" : "hidden_act", "gelu"));
    config.epsilon = json.value("layer_norm_eps", 1e-12F);
    if (const auto labels = json.find("id2label"); labels != json.end())
        for (std::size_t i = 0; i < labels->size(); ++i)
            config.labels.push_back(labels->at(std::to_string(i)));

    // A pair of texts has up to four special tokens.
    constexpr std::size_t fewestTokens = 8;
    if (config.width % config.heads != 0 || config.firstPosition + fewestTokens > config.positions ||
        config.epsilon <= 0)
        throw wrongConfig("its sizes contradict each other");
    return config;
}

} // namespace

Config parseConfig(std::string_view json) {
    try {
        return configOf(nlohmann::json::parse(json));
    } catch (const nlohmann::json::exception&) {
        throw wrongConfig("it is not JSON, or a field is of the wrong kind");
    }
}

Error cannotRun(const std::string& reason) {
    return {ErrorCode::Unsupported,
            "The model " + printable(reason) +
                ", and only plain BERT, RoBERTa, XLM-R, DistilBERT and MPNet models run in Chunkscope itself.",
            "Serve it with a program such as Ollama or llama.cpp, and name that with --endpoint."};
}

} // namespace chunkscope::encoder
