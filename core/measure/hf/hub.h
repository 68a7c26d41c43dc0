#pragma once

#include "core/base/error.h"
#include "core/measure/tokenizer.h"
#include "core/platform/http.h"

#include <filesystem>
#include <optional>

// Requests to the Hugging Face Hub, whose models are named OWNER/MODEL.
namespace chunkscope::hf {

/// The snapshot in the user's cache that has the model's tokenizer. Throws an Error if that is no model's name.
std::optional<std::filesystem::path> cachedTokenizer(const std::string& model);

/// Whether HF_HUB_OFFLINE forbids downloads.
bool isOffline();

/// A request for one of a model's files, with the user's token. `revision` is "main" or a commit.
HttpRequest hubRequest(const std::string& model, const std::string& revision, const std::string& file);

/// The commit that the hub's answer is about; empty if it does not say.
std::string commitOf(const HttpResponse& response);

/// Explains HTTP 401 and 403, by which the hub hides whether a model exists.
Error forbidden(ErrorCode code, const std::string& model, const std::string& url, int status);

/// Notes in the cache that the main branch is at this commit, unless it has such a note. Throws an Error.
void noteMainCommit(const std::string& model, const std::string& commit);

/// Notes in the cache that the hub has no such file. Throws an Error.
void noteAbsent(const std::filesystem::path& snapshot, const std::string& file);

/// Downloads the model's tokenizer, and keeps it in the cache if it is valid. Throws an Error.
std::shared_ptr<const Tokenizer> downloadTokenizer(const std::string& model, const Work& work);

} // namespace chunkscope::hf
