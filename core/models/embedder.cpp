#include "core/models/embedder.h"

namespace chunkscope {

namespace {

std::vector<std::string> prefixed(const std::string& prefix, std::vector<std::string> texts) {
    for (std::string& text : texts)
        text.insert(0, prefix);
    return texts;
}

} // namespace

std::vector<Embedding> embedQuestions(const Embedder& embedder, const EmbedderOptions& options,
                                      std::vector<std::string> questions, const Work& work) {
    return embedder.embed(prefixed(options.queryPrefix, std::move(questions)), work);
}

std::vector<Embedding> embedPassages(const Embedder& embedder, const EmbedderOptions& options,
                                     std::vector<std::string> passages, const Work& work) {
    return embedder.embed(prefixed(options.passagePrefix, std::move(passages)), work);
}

std::vector<Embedding> knownPassages(const Embedder& embedder, const EmbedderOptions& options,
                                     std::vector<std::string> passages) {
    return embedder.known(prefixed(options.passagePrefix, std::move(passages)));
}

std::vector<Embedding> embedForExport(const Embedder& embedder, const EmbedderOptions& options,
                                      std::vector<std::string> passages, const Work& work) {
    return embedder.embedUnscaled(prefixed(options.passagePrefix, std::move(passages)), work);
}

} // namespace chunkscope
