#pragma once

#include "core/base/error.h"
#include "core/models/local/encoder/kernels.h"

#include <string>

namespace chunkscope::encoder {

/// They compute nearly the same, under different names. XLM-R and CamemBERT are RoBERTa.
enum class Family { Bert, Roberta, DistilBert, MpNet };

/// What a model's config.json says.
struct Config {
    Family family = Family::Bert;
    std::size_t layers = 0;
    std::size_t heads = 0;
    /// The numbers for each token, between the layers and inside their feed-forward part.
    std::size_t width = 0;
    std::size_t innerWidth = 0;
    std::size_t vocabulary = 0;
    /// Kinds of token, which tell the two texts of a pair apart. 0 if the family has none.
    std::size_t tokenTypes = 0;
    /// The rows of the table of positions, and the row of an input's first token.
    std::size_t positions = 0;
    std::size_t firstPosition = 0;
    Activation activation = Activation::Gelu;
    float epsilon = 0;
    /// What a classifier's outputs stand for.
    std::vector<std::string> labels;

    /// The longest input, with its special tokens.
    std::size_t maxTokens() const { return positions - firstPosition; }
};

/// Throws an Error if the JSON is wrong, or is that of another architecture.
Config parseConfig(std::string_view json);

/// For a model that we cannot run. `reason` ends the sentence "The model ".
Error cannotRun(const std::string& reason);

} // namespace chunkscope::encoder
