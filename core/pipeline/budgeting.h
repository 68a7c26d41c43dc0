#pragma once

#include "core/pipeline/result.h"

namespace chunkscope {

/// The context budget of a result whose chunks are analysed. What counts is what a hit returns: its parent if there
/// are parents, and its neighbours. `frame` gives the rest: the system prompt, the document's tokens and the tokenizer.
Budget budgetOf(const Result& result, const Budget& frame);

/// The tokens of what a hit on the chunk returns, without special tokens. Text that neighbours share counts once.
std::size_t returnedTokens(const ChunkSet& set, std::size_t chunk, std::size_t neighbours, const Ruler& tokens);

} // namespace chunkscope
