#pragma once

// core/corpus/batch runs a recipe over a corpus, into a folder whose `current` is always one whole generation; see
// docs/batch.md. Start with `runBatch`. Producer decides for each document whether it is read again, and
// batch_service.cpp reads it in a worker process. The folder's files are written by core/corpus/generations.

#include "core/corpus/batch/metadata_file.h"
#include "core/corpus/folder.h"
#include "core/corpus/generations/totals.h"
#include "core/corpus/workers/service.h"
#include "core/corpus/workers/worker_process.h"
#include "core/models/models.h"

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace chunkscope {

struct Input;
struct Project;
struct ProjectDocument;

struct BatchDocument {
    std::filesystem::path path;
    std::string docId;
    /// Its settings and review work. Null where it has none.
    std::shared_ptr<const ProjectDocument> inProject;
};

/// The files of a folder, as `filesIn` finds them. The manifest lists our own files among them, and none is read.
std::vector<BatchDocument> batchDocuments(const std::filesystem::path& folder, const FolderOptions& options,
                                          const Work& work = {});

/// The documents of a project that the patterns choose. One of a whole folder follows that folder as it is now.
std::vector<BatchDocument> batchDocuments(Project project, const FolderOptions& options, const Work& work = {});

/// The same for a project that has just been opened.
std::vector<BatchDocument> batchDocuments(Input input, const FolderOptions& options, const Work& work = {});

/// A warning about the rows that name none of the documents. Empty if there are none.
std::string strayMetadata(const MetadataTable& metadata, const std::vector<BatchDocument>& documents);

struct BatchOptions {
    /// Goes over the documents' own metadata, key by key.
    MetadataTable metadata;
    /// How many documents are read at once. 0: one for each core.
    std::size_t jobs = 0;
    WorkerOptions workers;
    /// Reuses no document and no vector of an earlier generation.
    bool redo = false;
    /// Stores each chunk's vector, from the recipe's embedding model or its endpoint.
    bool vectors = false;
    /// Whether text may go to the recipe's endpoint, and which of its models may be downloaded.
    Consent consent;
    /// Is called for each document in order, on the caller's thread.
    std::function<void(const BatchEntry&)> onDocument;
};

/// Writes a new generation under `out` and makes it current. A document that fails is part of the result. Anything
/// else that goes wrong throws an Error, or Cancelled, and leaves `current` as it was.
BatchTotals runBatch(std::vector<BatchDocument> documents, const Recipe& recipe, const std::filesystem::path& out,
                     const BatchOptions& options = {}, const Work& work = {});

/// The totals in a few sentences.
std::string summaryOf(const BatchTotals& totals);

/// Exchanges `current` and `previous`. Throws an Error.
void rollBack(const std::filesystem::path& out);

namespace batch {

/// What a worker process does for a batch.
workers::Service service();

} // namespace batch

/// `serveWorkerIfAsked` for a program that runs nothing but batches.
void serveBatchIfAsked(int argc, char** argv);

} // namespace chunkscope
