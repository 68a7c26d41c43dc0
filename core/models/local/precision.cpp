#include "core/models/local/precision.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/models/local/local_model.h"
#include "core/models/vectors.h"
#include "core/platform/system.h"

#include <cstdlib>

namespace chunkscope {

using encoder::Encoder;
using encoder::Precision;

namespace {

/// How far the cosine to the 32-bit vector may fall below 1, as a mean over the trial texts. The worst of a thousand
/// texts is up to about ten times the mean, and no text should fall by 0.001.
constexpr double largestMeanLoss = 0.0001;

/// These show what a layer's inputs are like, for rounding to 8 bits.
const std::initializer_list<std::string_view> sampleTexts{
    // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one text in two lines.
    "When did the harbour close? Maria Okafor, its keeper since 1987, wrote that storms had cost $4.2 million (about "
    "13%) and that nobody would pay.",
    "def total(items): return sum(x.price for x in items) # in cents",
    "Patients who took 20 mg daily showed lower blood pressure; however, the effect faded after six weeks.",
    "How do I reset my password?",
    "| Year | Sales |\n| 2021 | 3,400 |",
    "Der Zug fährt um acht. 火车八点开。Поезд уходит.",
    "Contents"};

/// These judge a precision. They are short, because they are run each time a model is loaded.
const std::initializer_list<std::string_view> trialTexts{
    "The court held that the tenant could not be evicted without written notice.",
    "Glaciers carve valleys as they move",
    "what is the refund policy",
    "She laughed, and shut the door behind her.",
    "See Table 3, p. 41",
    "git rebase --onto main",
    "La réunion est reportée à jeudi.",
    "Appendix"};

std::vector<encoder::Input> inputsOf(const LocalModel& model, std::initializer_list<std::string_view> texts) {
    std::vector<encoder::Input> inputs;
    for (const std::string_view text : texts)
        inputs.push_back(model.input(model.tokenizer().encode(text), model.config().maxTokens()));
    return inputs;
}

std::vector<Embedding> trialVectors(const LocalModel& model, const Encoder& encoder, const Work& work) {
    std::vector<Embedding> vectors(trialTexts.size());
    encoder.run(
        inputsOf(model, trialTexts), processorCount(),
        [&](std::size_t text, std::span<const float> states) { vectors[text] = model.pooled(states); }, work);
    return vectors;
}

double meanLoss(const std::vector<Embedding>& exact, const std::vector<Embedding>& fast) {
    double sum = 0;
    for (std::size_t i = 0; i < exact.size(); ++i)
        sum += 1 - cosine(exact[i], fast[i]);
    return sum / static_cast<double>(exact.size());
}

bool fitsInt8(const encoder::Config& config) {
    return config.width % encoder::Int8Linear::inputMultiple == 0 &&
           config.innerWidth % encoder::Int8Linear::inputMultiple == 0;
}

std::optional<Precision> askedPrecision(const LocalModel& model) {
    const char* value = std::getenv("CHUNKSCOPE_PRECISION");
    const std::string_view name = value != nullptr ? value : "";
    if (name.empty())
        return std::nullopt;
    for (const Precision precision : {Precision::Float32, Precision::BFloat16, Precision::Int8})
        if (name == encoder::nameOf(precision) && (precision != Precision::Int8 || fitsInt8(model.config())) &&
            (precision != Precision::BFloat16 || encoder::Kernels::hasBFloat16()))
            return precision;
    throw Error(ErrorCode::Option,
                "CHUNKSCOPE_PRECISION cannot be \"" + printable(excerpt(validUtf8(name), 40)) +
                    "\" for this model and processor.",
                "Unset it, or set it to float32.");
}

} // namespace

std::unique_ptr<const Encoder> fastestAccurateEncoder(const LocalModel& model, const Work& work) {
    const std::optional<Precision> asked = askedPrecision(model);
    auto exact = std::make_unique<const Encoder>(model.config(), model.weights(), work);
    const auto rounded = [&](Precision precision) {
        return std::make_unique<const Encoder>(*exact, precision, inputsOf(model, sampleTexts), work);
    };
    if (asked)
        return *asked == Precision::Float32 ? std::move(exact) : rounded(*asked);

    std::vector<Precision> candidates;
    // A classifier's verdict on one token is not an average over many, so it is not trusted to 8 bits.
    if (encoder::Kernels::hasVnni() && fitsInt8(model.config()) && !model.isClassifier())
        candidates.push_back(Precision::Int8);
    if (encoder::Kernels::hasBFloat16())
        candidates.push_back(Precision::BFloat16);
    if (candidates.empty())
        return exact;
    const std::vector<Embedding> reference = trialVectors(model, *exact, work);
    for (const Precision precision : candidates) {
        try {
            if (auto fast = rounded(precision);
                meanLoss(reference, trialVectors(model, *fast, work)) <= largestMeanLoss)
                return fast;
        } catch (const Error&) {
            // The model runs in 32 bits, so this build of oneDNN only lacks the faster way.
            continue;
        }
    }
    return exact;
}

} // namespace chunkscope
