#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace chunkscope::test {

/// A model with seeded random weights that loads and runs in milliseconds.
struct TinyModel {
    enum class Task {
        Embedding, ///< texts that share words get like vectors
        Reranking, ///< its scores mean nothing, but differ from pair to pair
        Names,     ///< takes the words in `names` for names, and no others
    };

    Task task = Task::Embedding;
    /// Each word of this text is one token. Other words of ASCII are spelled letter by letter, which blurs them.
    std::string words;
    std::vector<std::string> names;
    std::string queryPrefix;
    std::string passagePrefix;
    std::size_t inputLimit = 256;
    /// As config.json spells it: bert, roberta, distilbert or mpnet.
    std::string family = "bert";
    /// How much the layers change a token's numbers. From about 1 they matter more than the token itself.
    float mixing = 0.2F;
    unsigned seed = 1;
};

/// Writes the model's files, and gives the folder as `embedding-model`, `reranker` and `name-model` take it.
std::string writeTinyModel(const std::filesystem::path& folder, const TinyModel& model = {});

/// Points HF_HOME at the user's own cache, which ctest would otherwise hide, and downloads the model unless it is
/// there. Gives the reason if that fails, and else nothing.
std::string fetchRealModel(const std::string& name);

} // namespace chunkscope::test

/// Skips the test, visibly, where a real model cannot be had.
#define REQUIRE_MODEL(name)                                                                                            \
    if (const std::string reason = chunkscope::test::fetchRealModel(name); !reason.empty())                            \
    QSKIP(reason.c_str())
