#pragma once

#include "core/corpus/project/project.h"
#include "core/include/chunkscope/chunkscope.h"

// What Chunker does, with the few things more that the Python module needs. This header is not installed.
namespace chunkscope {

/// What a call may add to a Request.
struct RequestDetails {
    /// The record fields to make. Empty: all but `embedding`.
    std::vector<std::string> fields;
    /// Its settings, metadata and review work apply, where the document belongs to a project.
    ProjectDocument document;
};

/// The recipe with options that a programmer has typed over it. Naming a model there is consent to download it.
Recipe withTypedOptions(const Recipe& recipe, Settings typed, const Work& work = {});

/// Chunker::chunkFile, or Chunker::chunkBytes where there are `bytes`.
Chunked chunkDocument(const Recipe& recipe, const std::filesystem::path& file, std::optional<std::string> bytes,
                      const Request& request, RequestDetails details = {});

/// The process's models, which stay loaded from one call to the next. They may download nothing, and send text to the
/// recipe's endpoint only with `useEndpoint`.
std::shared_ptr<const Models> sharedModels(const Recipe& recipe, bool useEndpoint);

} // namespace chunkscope
