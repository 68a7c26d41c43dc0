#pragma once

#include <cstddef>
#include <string_view>

// The regular expressions that cut a text into pieces for OpenAI's encodings, as code. Each function gives the end of
// the piece that starts at `start`, which is inside the text.
namespace chunkscope {

std::size_t gpt2PieceEnd(std::string_view text, std::size_t start);
std::size_t cl100kPieceEnd(std::string_view text, std::size_t start);
std::size_t o200kPieceEnd(std::string_view text, std::size_t start);

/// Whether a letter ends at an offset inside the text, and nothing follows that any of them could join to it.
bool endsWord(std::string_view text, std::size_t offset);

} // namespace chunkscope
