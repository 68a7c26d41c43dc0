#pragma once

#include "core/export/record.h"
#include "core/recipe/recipe.h"

#include <string>
#include <vector>

// Chunks as Markdown for people. No text of a document or of a reviewer becomes markup.
namespace chunkscope {

/// What stands above a document's chunks. `record` is any of them, for the fields that all share.
std::string markdownHead(const Record& record, const Recipe& recipe, const std::vector<std::string>& notices);

/// A heading, the chunk's facts, and `context + text` in a fenced block.
std::string markdownChunk(const Record& record, Unit unit);

} // namespace chunkscope
