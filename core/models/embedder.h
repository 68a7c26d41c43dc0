#pragma once

#include "core/base/work.h"
#include "core/recipe/recipe.h"

#include <memory>
#include <string>
#include <vector>

namespace chunkscope {

/// Of length 1 unless a function says otherwise, so that a dot product is a cosine.
using Embedding = std::vector<float>;

/// Turns texts into vectors, in this process or at an endpoint. Whoever holds one has the user's consent to use it.
/// Safe to use from several threads. Texts are taken as they are: `embedQuestions` and `embedPassages` add prefixes.
class Embedder {
public:
    virtual ~Embedder() = default;

    /// One vector for each text. Only texts that were never embedded before cost work, and what was done before a
    /// Cancelled is kept. Of a text past the input limit, a local model reads the start. Throws an Error, or Cancelled.
    virtual std::vector<Embedding> embed(const std::vector<std::string>& texts, const Work& work) const = 0;

    /// As `embed`, but not scaled to length 1 if the model's own files do not ask for that.
    virtual std::vector<Embedding> embedUnscaled(const std::vector<std::string>& texts, const Work& work) const {
        return embed(texts, work);
    }

    /// The vectors that are in the cache, and an empty one for each other text. Computes and sends nothing.
    virtual std::vector<Embedding> known(const std::vector<std::string>& texts) const {
        return std::vector<Embedding>(texts.size());
    }

    /// Names the model in caches and manifests: the SHA-256 of a local model's files, or an endpoint's address and
    /// model. Empty if it is unknown.
    virtual std::string identity() const { return {}; }
};

/// `embed`, with the query prefix before each question.
std::vector<Embedding> embedQuestions(const Embedder& embedder, const EmbedderOptions& options,
                                      std::vector<std::string> questions, const Work& work = {});

/// `embed`, with the passage prefix before each passage.
std::vector<Embedding> embedPassages(const Embedder& embedder, const EmbedderOptions& options,
                                     std::vector<std::string> passages, const Work& work = {});

/// `known`, with the passage prefix before each passage.
std::vector<Embedding> knownPassages(const Embedder& embedder, const EmbedderOptions& options,
                                     std::vector<std::string> passages);

/// `embedUnscaled`, with the passage prefix: the vectors that a production system would store.
std::vector<Embedding> embedForExport(const Embedder& embedder, const EmbedderOptions& options,
                                      std::vector<std::string> passages, const Work& work = {});

} // namespace chunkscope
