#pragma once

#include "core/base/work.h"

#include <cstdint>
#include <string>

// Fetches models of the Hugging Face Hub, named OWNER/MODEL, into its cache, as the hub's own clients would. A model of
// an architecture that we cannot run is refused before its weights are fetched. Both throw an Error, or Cancelled.
namespace chunkscope {

/// The bytes of the weights and the tokenizer that are not on this computer yet. Writes nothing.
std::uintmax_t bytesToDownload(const std::string& model, const Work& work);

/// Each file appears whole or not at all, and one that was interrupted goes on where it stopped.
void downloadModel(const std::string& model, const Work& work);

} // namespace chunkscope
