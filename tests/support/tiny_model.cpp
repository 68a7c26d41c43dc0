#include "tests/support/tiny_model.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/models/models.h"
#include "core/platform/files.h"
#include "core/text/letters.h"

#include <QtGlobal>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <set>
#include <utility>

namespace chunkscope::test {

namespace {

constexpr std::size_t tinyWidth = 64;
constexpr std::size_t tinyInnerWidth = 96;
constexpr std::size_t tinyHeads = 4;
constexpr std::size_t tinyLayers = 2;
constexpr std::size_t tinyPositions = 514;

/// Gathers tensors for a safetensors file.
class TensorWriter {
public:
    explicit TensorWriter(unsigned seed) : random_(seed) {}

    /// Evenly spread numbers with this deviation.
    std::vector<float> noise(std::size_t count, float deviation, float mean = 0) {
        std::vector<float> numbers(count);
        for (float& number : numbers)
            number = mean + deviation * (static_cast<float>(random_() % 3465) / 1000 - 1.732F);
        return numbers;
    }

    void add(const std::string& name, const std::vector<std::size_t>& shape, const std::vector<float>& numbers) {
        const std::size_t start = data_.size();
        data_.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float));
        header_[name] = {{"dtype", "F32"}, {"shape", shape}, {"data_offsets", {start, data_.size()}}};
    }

    void addTable(const std::string& name, std::size_t rows, std::size_t columns, float deviation) {
        add(name + ".weight", {rows, columns}, noise(rows * columns, deviation));
    }

    void addLinear(const std::string& name, std::size_t outputs, std::size_t inputs, float gain) {
        addTable(name, outputs, inputs, gain / std::sqrt(static_cast<float>(inputs)));
        add(name + ".bias", {outputs}, noise(outputs, gain / 10));
    }

    void addNorm(const std::string& name) {
        add(name + ".weight", {tinyWidth}, noise(tinyWidth, 0.05F, 1));
        add(name + ".bias", {tinyWidth}, noise(tinyWidth, 0.02F));
    }

    std::string file() const {
        const std::string header = header_.dump();
        const std::uint64_t size = header.size();
        return std::string(reinterpret_cast<const char*>(&size), sizeof size) + header + data_;
    }

private:
    std::mt19937 random_;
    nlohmann::json header_;
    std::string data_;
};

std::vector<std::string> tinyVocabulary(const TinyModel& model) {
    std::set<std::string> tokens;
    for (char c = '!'; c <= '~'; ++c)
        tokens.insert({{c}, std::string("##") + c});
    std::string word;
    for (const char c : asciiLower(model.words) + ' ')
        if (isAsciiAlphanumeric(c))
            word += c;
        else if (!word.empty())
            tokens.insert(std::exchange(word, {}));
    for (const std::string& name : model.names)
        tokens.insert(asciiLower(name));
    std::vector<std::string> vocabulary{"[PAD]", "[UNK]", "[CLS]", "[SEP]"};
    vocabulary.insert(vocabulary.end(), tokens.begin(), tokens.end());
    return vocabulary;
}

void addTinyLayer(TensorWriter& tensors, const std::string& prefix, std::size_t index, const TinyModel& model) {
    using Names = std::array<const char*, 8>;
    const bool isDistilled = model.family == "distilbert";
    const Names names =
        isDistilled ? Names{"attention.q_lin", "attention.k_lin", "attention.v_lin", "attention.out_lin",
                            "sa_layer_norm",   "ffn.lin1",        "ffn.lin2",        "output_layer_norm"}
        : model.family == "mpnet"
            ? Names{"attention.attn.q",    "attention.attn.k",   "attention.attn.v", "attention.attn.o",
                    "attention.LayerNorm", "intermediate.dense", "output.dense",     "output.LayerNorm"}
            : Names{
                  "attention.self.query",       "attention.self.key", "attention.self.value", "attention.output.dense",
                  "attention.output.LayerNorm", "intermediate.dense", "output.dense",         "output.LayerNorm"};
    const std::string layer =
        prefix + (isDistilled ? "transformer.layer." : "encoder.layer.") + std::to_string(index) + '.';
    for (std::size_t part = 0; part < 4; ++part)
        tensors.addLinear(layer + names[part], tinyWidth, tinyWidth, part == 3 ? model.mixing : 1);
    tensors.addNorm(layer + names[4]);
    tensors.addLinear(layer + names[5], tinyInnerWidth, tinyWidth, 1);
    tensors.addLinear(layer + names[6], tinyWidth, tinyInnerWidth, model.mixing);
    tensors.addNorm(layer + names[7]);
}

std::string tinyWeights(const TinyModel& model, const std::vector<std::string>& vocabulary) {
    TensorWriter tensors(model.seed);
    const std::string prefix = model.task == TinyModel::Task::Embedding ? "" : model.family + '.';
    std::vector<float> words = tensors.noise(vocabulary.size() * tinyWidth, 1);
    // The first of a token's numbers marks a name, and the classifier reads only that.
    for (std::size_t token = 0; token < vocabulary.size() && model.task == TinyModel::Task::Names; ++token)
        words[token * tinyWidth] =
            std::any_of(model.names.begin(), model.names.end(),
                        [&](const std::string& name) { return asciiLower(name) == vocabulary[token]; })
                ? 20
                : 0;
    tensors.add(prefix + "embeddings.word_embeddings.weight", {vocabulary.size(), tinyWidth}, words);
    tensors.addTable(prefix + "embeddings.position_embeddings", tinyPositions, tinyWidth, model.mixing / 2);
    if (model.family == "bert" || model.family == "roberta")
        tensors.addTable(prefix + "embeddings.token_type_embeddings", 2, tinyWidth, model.mixing / 2);
    if (model.family == "mpnet")
        tensors.addTable(prefix + "encoder.relative_attention_bias", 32, tinyHeads, 1);
    tensors.addNorm(prefix + "embeddings.LayerNorm");
    for (std::size_t layer = 0; layer < tinyLayers; ++layer)
        addTinyLayer(tensors, prefix, layer, model);

    if (model.task == TinyModel::Task::Names) {
        std::vector<float> weights(2 * tinyWidth);
        weights[tinyWidth] = 3;
        tensors.add("classifier.weight", {2, tinyWidth}, weights);
        tensors.add("classifier.bias", {2}, {0, -12});
    } else if (model.task == TinyModel::Task::Reranking) {
        const bool isBert = model.family == "bert";
        const bool isDistilled = model.family == "distilbert";
        tensors.addLinear(isBert        ? prefix + "pooler.dense"
                          : isDistilled ? "pre_classifier"
                                        : "classifier.dense",
                          tinyWidth, tinyWidth, 1);
        tensors.addLinear(isBert || isDistilled ? "classifier" : "classifier.out_proj", 1, tinyWidth, 10);
    }
    return tensors.file();
}

} // namespace

std::string writeTinyModel(const std::filesystem::path& folder, const TinyModel& model) {
    std::filesystem::create_directories(folder);
    const auto write = [&](const char* name, const nlohmann::json& json) { writeFile(folder / name, json.dump()); };
    const std::vector<std::string> vocabulary = tinyVocabulary(model);
    std::string lines;
    for (const std::string& token : vocabulary)
        lines += token + '\n';
    writeFile(folder / "vocab.txt", lines);
    write("tokenizer_config.json", {{"do_lower_case", true}, {"model_max_length", model.inputLimit}});
    writeFile(folder / "model.safetensors", tinyWeights(model, vocabulary));

    const bool isDistilled = model.family == "distilbert";
    nlohmann::json config{{"model_type", model.family},
                          {"vocab_size", vocabulary.size()},
                          {"max_position_embeddings", tinyPositions},
                          {isDistilled ? "n_layers" : "num_hidden_layers", tinyLayers},
                          {isDistilled ? "n_heads" : "num_attention_heads", tinyHeads},
                          {isDistilled ? "dim" : "hidden_size", tinyWidth},
                          {isDistilled ? "hidden_dim" : "intermediate_size", tinyInnerWidth}};
    if (model.task == TinyModel::Task::Names)
        config["id2label"] = {{"0", "O"}, {"1", "B-PER"}};
    write("config.json", config);
    if (model.task == TinyModel::Task::Embedding) {
        std::filesystem::create_directories(folder / "1_Pooling");
        writeFile(folder / "modules.json", R"([{"path": "", "type": "sentence_transformers.models.Transformer"},
            {"path": "1_Pooling", "type": "sentence_transformers.models.Pooling"},
            {"path": "2_Normalize", "type": "sentence_transformers.models.Normalize"}])");
        write("1_Pooling/config.json", {{"pooling_mode_mean_tokens", true}, {"pooling_mode_cls_token", false}});
        write("sentence_bert_config.json", {{"max_seq_length", model.inputLimit}});
        write("config_sentence_transformers.json",
              {{"prompts", {{"query", model.queryPrefix}, {"document", model.passagePrefix}}}});
    }
    return folder.string();
}

std::string fetchRealModel(const std::string& name) {
    if (qEnvironmentVariableIsEmpty("HF_HOME"))
        qputenv("HF_HOME", qgetenv("HOME") + "/.cache/huggingface");
    try {
        Models::download(name);
        return {};
    } catch (const Error& error) {
        if (error.code() != ErrorCode::Network)
            throw;
        return error.what();
    }
}

} // namespace chunkscope::test
