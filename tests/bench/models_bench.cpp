// Runs a local model on the texts of a file, and prints the results and the time as JSON. models.py compares them
// with ONNX Runtime, and architectures.py with transformers.

#include "core/base/error.h"
#include "core/models/local/local_model.h"
#include "core/models/models.h"
#include "core/platform/files.h"

#include <fmt/ranges.h>

#include <chrono>
#include <ctime>

using namespace chunkscope;

namespace {

/// Texts are parted by NUL.
std::vector<std::string> textsIn(const std::string& file) {
    std::vector<std::string> texts(1);
    for (const char byte : readFile(file))
        byte == '\0' ? static_cast<void>(texts.emplace_back()) : texts.back().push_back(byte);
    return texts;
}

/// Each text's vector; or the first text's score with each other; or each text's names as start, end and confidence.
std::vector<std::vector<float>> resultsOf(const Models& models, const Recipe& recipe,
                                          const std::vector<std::string>& texts) {
    if (const auto embedder = models.embedder(recipe))
        return embedder->embedUnscaled(texts, {});
    if (const auto reranker = models.reranker(recipe))
        return {reranker->score(texts[0], {texts.begin() + 1, texts.end()}, {})};
    std::vector<std::vector<float>> results;
    for (const std::string& text : texts) {
        std::vector<float>& numbers = results.emplace_back();
        for (const FoundName& name : models.nameFinder(recipe)->find(text, {}))
            numbers.insert(numbers.end(),
                           {static_cast<float>(name.span.start), static_cast<float>(name.span.end), name.confidence});
    }
    return results;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 4) {
        std::fputs("Usage: models_bench embedding-model|reranker|name-model MODEL TEXTS\n", stderr);
        return 2;
    }
    const Settings typed{{argv[1], argv[2]}, {"cache", "off"}};
    downloadTypedModels(typed);
    const Recipe recipe = withSettings({}, typed);
    const std::vector<std::string> texts = textsIn(argv[3]);
    const Models models;
    const auto processorSeconds = [] { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; };
    resultsOf(models, recipe, {"Loading", "is timed apart."});
    const double loaded = processorSeconds();

    const auto start = std::chrono::steady_clock::now();
    const std::vector<std::vector<float>> results = resultsOf(models, recipe, texts);
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    const double done = processorSeconds();
    const LocalModel model(folderOfModel(sourceOfModel(argv[2])).value_or(""), {});
    fmt::print(R"({{"seconds": {}, "cpu_seconds": {}, "load_cpu_seconds": {}, "precision": "{}", "results": {}}})",
               seconds.count(), done - loaded, loaded, encoder::nameOf(model.precision()), results);
    return 0;
} catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
