#pragma once

#include "core/corpus/batch/metadata_file.h"
#include "core/corpus/folder.h"
#include "core/export/report/report.h"
#include "core/recipe/recipe.h"

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

// Runs a recipe over a corpus, into a folder whose `current` is always one whole generation. See docs/batch.md.
namespace chunkscope {

struct DocumentOptions;
struct Project;
struct Review;

/// Of the batch folder as a whole. Each manifest carries it.
constexpr int batchFormat = 1;

struct BatchDocument {
    std::filesystem::path path;
    std::string docId;
    /// Both are null where there are none.
    std::shared_ptr<const DocumentOptions> options;
    std::shared_ptr<const Review> review;
};

/// The files of a folder, as `filesIn` finds them.
std::vector<BatchDocument> batchDocuments(const std::filesystem::path& folder, const FolderOptions& options,
                                          const Work& work = {});

/// The documents of a project that the patterns choose. One of a whole folder follows that folder as it is now.
std::vector<BatchDocument> batchDocuments(Project project, const FolderOptions& options, const Work& work = {});

/// A warning about the rows that name none of the documents. Empty if there are none.
std::string strayMetadata(const MetadataTable& metadata, const std::vector<BatchDocument>& documents);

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

struct BatchOptions {
    /// Goes over the documents' own metadata, key by key.
    MetadataTable metadata;
    /// How many documents are read at once. 0: one for each core.
    std::size_t jobs = 0;
    /// A reader that makes no progress for this long has hung.
    std::chrono::seconds timeout{120};
    /// Reads every document again, changed or not.
    bool redo = false;
    /// The user has agreed to send text to the recipe's endpoint, which `topic` then does.
    bool useEndpoint = false;
    /// Documents are read in processes of this program, whose `main` must call `serveBatchIfAsked`.
    std::filesystem::path workerProgram = "/proc/self/exe";
    /// Is called for each document in order, on the caller's thread.
    std::function<void(const BatchEntry&)> onDocument;
};

struct BatchTotals {
    std::size_t documents = 0;
    std::size_t ready = 0;
    std::size_t empty = 0;
    std::size_t failed = 0;
    std::size_t unsupported = 0;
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

    /// `previous` holds text that was masked by other rules, or by none.
    bool maskingChanged = false;
};

/// Writes a new generation under `out` and makes it current. A document that fails is part of the result. Anything
/// else that goes wrong throws an Error, or Cancelled, and leaves `current` as it was.
BatchTotals runBatch(std::vector<BatchDocument> documents, const Recipe& recipe, const std::filesystem::path& out,
                     const BatchOptions& options = {}, const Work& work = {});

/// The totals in a few sentences.
std::string summaryOf(const BatchTotals& totals);

/// Exchanges `current` and `previous`. Throws an Error.
void rollBack(const std::filesystem::path& out);

/// Returns at once, unless `runBatch` started this process: then it reads documents for it, and exits. Call it in
/// `main` as soon as all formats are added.
void serveBatchIfAsked(int argc, char** argv);

} // namespace chunkscope
