#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// The regular expressions that cut a text into pieces for OpenAI's encodings, as code. Each function gives the end of
// the piece that starts at `start`, which is inside the text.
namespace chunkscope {

std::size_t gpt2PieceEnd(std::string_view text, std::size_t start);
std::size_t cl100kPieceEnd(std::string_view text, std::size_t start);
std::size_t o200kPieceEnd(std::string_view text, std::size_t start);

/// Whether a letter ends at an offset inside the text, and nothing follows that any of them could join to it.
bool endsWord(std::string_view text, std::size_t offset);

/// The clean cuts, as PieceTokenizer defines them, that ASCII alone shows for `cl100k_base` and `o200k_base`: after a
/// word, before the first space after anything visible, and before what opens a line.
std::uint64_t asciiCuts(std::string_view text, std::size_t base);

} // namespace chunkscope
