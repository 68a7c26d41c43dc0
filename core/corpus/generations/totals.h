#pragma once

#include "core/export/report/report.h"

#include <optional>
#include <string>
#include <vector>

// What a generation tells of its documents, one by one and together.
namespace chunkscope {

/// Of the batch folder as a whole. Each manifest carries it.
constexpr int batchFormat = 1;

/// What became of one document.
struct BatchEntry {
    std::string docId;
    Status status = Status::Ready;
    /// Why it is not ready.
    std::string reason;
    /// Its chunks in the generation.
    std::size_t chunks = 0;
    /// It was not read again.
    bool reused = false;
    /// It is not ready, and its chunks are those from when it last was.
    bool kept = false;
    std::vector<std::string> warnings;
};

struct VectorTotals {
    /// As the recipe names it.
    std::string model;
    /// Of a local model's files. Empty for an endpoint.
    std::string sha256;
    std::size_t dimensions = 0;
    /// Chunks whose vectors no earlier generation had, and those whose vectors were copied from one.
    std::size_t embedded = 0;
    std::size_t reused = 0;
};

struct BatchTotals {
    std::size_t documents = 0;
    std::size_t ready = 0;
    std::size_t empty = 0;
    std::size_t failed = 0;
    std::size_t unsupported = 0;
    std::size_t withProblems = 0;
    std::size_t reused = 0;
    std::size_t kept = 0;
    /// Documents of the generation before that are gone.
    std::size_t withdrawn = 0;

    std::size_t chunks = 0;
    std::size_t tokens = 0;
    /// Chunks that repeat one of another document, whether they were left out or not.
    std::size_t duplicates = 0;
    /// Chunks that were left out: by `dedupe`, and by reviewers.
    std::size_t dropped = 0;
    std::size_t excluded = 0;

    /// None if no vectors were asked for.
    std::optional<VectorTotals> vectors;
    /// The generation before has vectors, and this one has none.
    bool vectorsDropped = false;

    /// `previous` holds text that was masked by other rules, or by none.
    bool maskingChanged = false;
};

} // namespace chunkscope
