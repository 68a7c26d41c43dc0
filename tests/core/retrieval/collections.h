#pragma once

#include "core/models/caching_embedder.h"
#include "core/models/models.h"
#include "core/retrieval/scores/scorer.h"
#include "core/retrieval/words/terms.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/shelves.h"

#include <algorithm>

namespace chunkscope::test {

inline Member member(const std::string& text, const Settings& settings = {}, const std::string& name = "a.md") {
    return {name, Pipeline(Source{name, text}).run(withSettings({}, settings))};
}

inline std::vector<Tunable> tunable(const std::string& text) {
    return {{"a.md", Pipeline(Source{"a.md", text})}};
}

inline Settings windows(int size, int overlap) {
    return {{"strategy", "window"},
            {"unit", "words"},
            {"size", std::to_string(size)},
            {"overlap", std::to_string(overlap)}};
}

inline Question ask(std::string question, std::vector<std::string> evidence) {
    return {std::move(question), std::move(evidence)};
}

inline QString textOf(const Member& document, Span span) {
    return q(span.of(document.result.text()));
}

/// Its vectors count words, so texts that share words are alike. It notes every text that it has to compute.
class CountingEmbedder : public CachingEmbedder {
public:
    CountingEmbedder() : CachingEmbedder({.cacheName = "counting", .needsScaling = true}) {}

    std::vector<std::string> computed() const {
        const std::lock_guard lock(noting_);
        return computed_;
    }

private:
    void compute(const std::vector<std::string_view>& texts, const Deliver& deliver, const Work& work) const override {
        for (std::size_t i = 0; i < texts.size(); ++i) {
            work.throwIfStopped();
            Embedding vector(250, 0.001F);
            forEachTerm(texts[i], [&](const std::string& term, std::size_t) {
                vector[std::hash<std::string>()(term) % vector.size()] = 1;
            });
            deliver(i, vector);
            const std::lock_guard lock(noting_);
            computed_.emplace_back(texts[i]);
        }
    }

    mutable std::mutex noting_;
    mutable std::vector<std::string> computed_;
};

/// Prefers the passages that hold one word, whatever the query.
class WordReranker : public Reranker {
public:
    explicit WordReranker(std::string word) : word_(std::move(word)) {}

    std::vector<float> score(const std::string&, const std::vector<std::string>& passages, const Work&) const override {
        std::vector<float> scores(passages.size());
        std::transform(passages.begin(), passages.end(), scores.begin(), [&](const std::string& passage) {
            return passage.find(word_) == std::string::npos ? -1.0F : 7.0F;
        });
        return scores;
    }
    std::string identity() const override { return word_; }

private:
    std::string word_;
};

} // namespace chunkscope::test
