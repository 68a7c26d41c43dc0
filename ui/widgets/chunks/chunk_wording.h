#pragma once

#include "core/recipe/recipe.h"

#include <QString>

namespace chunkscope {
struct Result;
}

// How chunks are put into words, wherever they are shown. All is plain text, and needs a result with chunks.
namespace chunkscope::ui {

/// "12 words"
QString lengthText(Unit unit, std::size_t length, bool estimated = false);
/// "12 tokens" in the recipe's unit, or "12 estimated tokens".
QString lengthText(const Result& result, std::size_t length);

/// The part of a chunk's size that is context.
std::size_t contextSize(const Result& result, std::size_t chunk);

/// "Over the size, Tiny"
QString findingLabels(const Result& result, std::size_t chunk);

/// Each finding with its advice, one a line.
QString findingAdvice(const Result& result, std::size_t chunk);

/// Number, size, overlap, context and findings.
QString chunkSummary(const Result& result, std::size_t chunk);

/// Context and text, as they are embedded.
QString embeddedText(const Result& result, std::size_t chunk);

} // namespace chunkscope::ui
