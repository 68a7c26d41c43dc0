#include "core/models/local/local_model.h"

#include "core/base/sha256.h"
#include "core/base/wording.h"
#include "core/models/local/precision.h"
#include "core/models/vectors.h"
#include "core/platform/files.h"
#include "core/platform/system.h"

#include <algorithm>
#include <numeric>

namespace chunkscope {

namespace fs = std::filesystem;

namespace {

std::string configIn(const fs::path& folder) {
    constexpr std::size_t maxConfigMib = 16;
    if (std::error_code ignored; !fs::is_regular_file(folder / "config.json", ignored))
        throw Error(ErrorCode::Option, "This folder has no config.json, so it holds no model.",
                    "Give the folder that has config.json, model.safetensors and the tokenizer.");
    return readFile(folder / "config.json", maxConfigMib);
}

fs::path weightsIn(const fs::path& folder) {
    fs::path file = folder / weightsFile;
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored))
        throw noWeights();
    if (fs::file_size(file, ignored) > maxWeightsBytes)
        throw oversizedFile(weightsFile, maxWeightsBytes);
    return file;
}

hf::Frame frameFor(const Tokenizer& tokenizer) {
    const std::optional<hf::Frame> frame = hf::frameOf(tokenizer);
    if (!frame)
        throw encoder::cannotRun("does not put one special token before a text and one after it");
    return *frame;
}

void appendIds(std::vector<std::uint32_t>& ids, std::span<const Token> tokens, std::size_t most) {
    for (const Token& token : tokens.first(std::min(tokens.size(), most)))
        ids.push_back(token.id);
}

} // namespace

Error noWeights() {
    return {ErrorCode::Unsupported,
            "The model has no model.safetensors, and weights in other formats or in several files are not read.",
            "Save it again with transformers, or serve it with another program and name that with --endpoint."};
}

Error oversizedFile(const std::string& name, std::uintmax_t limit) {
    return {ErrorCode::Limit, "The model's " + name + " is past the limit of " + grouped(limit >> 20U) + " MiB.",
            "Choose a smaller model, or serve it with another program and name that with --endpoint."};
}

LocalModel::LocalModel(const fs::path& folder, const Work& work)
    : folder_(folder), configFile_(configIn(folder)), config_(encoder::parseConfig(configFile_)),
      weightsFile_(weightsIn(folder)), tensors_(weightsFile_.bytes()),
      weights_(encoder::findWeights(config_, tensors_)), tokenizer_(loadTokenizer((folder / "").string(), work)),
      frame_(frameFor(*tokenizer_)), card_(readModelCard(folder)) {
    work.report("Loading the model", 0);
    encoder_ = fastestAccurateEncoder(*this, work);
}

std::string LocalModel::arithmetic() const {
    return std::string(encoder::nameOf(precision())) + ' ' + encoder::Kernels::identity();
}

const std::string& LocalModel::hash() const {
    std::call_once(hashed_, [this] {
        hash_ = sha256(sha256(configFile_) + tokenizer_->fingerprint() + sha256(weightsFile_.bytes()));
    });
    return hash_;
}

encoder::Input LocalModel::input(std::span<const Token> text, std::size_t limit) const {
    encoder::Input input{{frame_.first}};
    appendIds(input.ids, text, std::clamp<std::size_t>(limit, 2, config_.maxTokens()) - 2);
    input.ids.push_back(frame_.last);
    return input;
}

encoder::Input LocalModel::input(std::span<const Token> first, std::span<const Token> second, std::size_t limit) const {
    const std::size_t special = 2 + frame_.separators;
    const std::size_t room = std::clamp(limit, special, config_.maxTokens()) - special;
    // As in `tokenizers`: the shorter text keeps up to half of the room, and the longer takes the rest.
    const std::size_t shorter = std::min({first.size(), second.size(), room / 2});
    const std::size_t firstRoom = first.size() <= second.size() ? shorter : room - shorter;
    encoder::Input input{{frame_.first}};
    appendIds(input.ids, first, firstRoom);
    input.ids.insert(input.ids.end(), frame_.separators, frame_.last);
    const std::size_t secondStart = input.ids.size();
    appendIds(input.ids, second, room - firstRoom);
    input.ids.push_back(frame_.last);
    input.secondTokens = frame_.separators == 1 ? input.ids.size() - secondStart : 0;
    return input;
}

void LocalModel::run(std::span<const encoder::Input> inputs, const encoder::Encoder::Deliver& deliver,
                     const Work& work) const {
    try {
        encoder_->run(inputs, processorCount(), deliver, work);
    } catch (const Error& error) {
        throw error.in(folder_.string());
    }
}

Embedding LocalModel::pooled(std::span<const float> states) const {
    const std::size_t width = config_.width;
    const std::size_t tokens = card_.pooling == Pooling::FirstToken ? 1 : states.size() / width;
    Embedding vector(states.data(), states.data() + width);
    for (std::size_t token = 1; token < tokens; ++token) {
        const float* state = &states[token * width];
        for (std::size_t i = 0; i < width; ++i)
            vector[i] = card_.pooling == Pooling::Max ? std::max(vector[i], state[i]) : vector[i] + state[i];
    }
    if (card_.normalizes)
        scaleToUnitLength(vector);
    else if (card_.pooling == Pooling::Mean)
        for (float& number : vector)
            number /= static_cast<float>(tokens);
    return vector;
}

Head::Head(const LocalModel& model, const std::string& name, std::size_t outputs) {
    const encoder::Affine layer = encoder::findLinear(model.tensors(), name, outputs, model.config().width);
    weights_ = layer.weight->floats();
    bias_ = layer.bias->floats();
}

std::vector<float> Head::apply(std::span<const float> state) const {
    std::vector<float> outputs = bias_;
    for (std::size_t i = 0; i < outputs.size(); ++i)
        outputs[i] = std::inner_product(state.begin(), state.end(), &weights_[i * state.size()], outputs[i]);
    return outputs;
}

} // namespace chunkscope
