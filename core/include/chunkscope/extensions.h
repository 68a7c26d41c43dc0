#pragma once

#include "chunkscope.h"

#include <functional>
#include <string_view>

// Your own reader, tokenizer or embedding model. Each is added under a name, which an option then takes as it takes the
// built-in names. Add them at start-up, before any thread chunks. They last as long as the process.
//
// Their functions may be called from several threads at once. What they throw reaches the caller of the Chunker.
namespace chunkscope {

/// What a reader makes of a file.
struct ExtractedText {
    /// UTF-8 without NUL. Its headings, lists, tables and code guide the cuts.
    std::string markdown;
    /// The byte offset at which each page starts, in order, the first being 0. Empty for a format without pages.
    std::vector<std::size_t> pageStarts;
    /// Empty: the heading that opens the text, if there is one.
    std::string title;
    /// Whole sentences on what could not be read.
    std::vector<std::string> warnings;
};

struct CustomReader {
    /// For the option `as`.
    std::string name;
    /// With the dot, such as ".faq", in any letter case. They win over the endings of the built-in formats.
    std::vector<std::string> endings;
    /// For a damaged file, throw an Error. It need not name the file.
    std::function<ExtractedText(std::string_view bytes, const Work& work)> read;
};

struct CustomTokenizer {
    /// For the option `tokenizer`. It enters the chunks' ids, so give a new vocabulary a new name.
    std::string name;
    /// The byte offset at which each token of the text starts, in order. Leave out the special tokens.
    std::function<std::vector<std::size_t>(std::string_view text)> tokenStarts;
    /// How many special tokens the model adds to each input. They count against the size.
    std::size_t specialTokens = 0;
};

struct CustomEmbedder {
    /// For the option `embedding-model`.
    std::string name;
    /// One vector for each text, all of one size. The texts have the recipe's prefix.
    std::function<std::vector<std::vector<float>>(const std::vector<std::string>& texts, const Work& work)> embed;
    /// The model's tokenizer, as the option takes it. Choosing the model chooses it too.
    std::string tokenizer = "cl100k_base";
};

/// These throw an Error if the name or the function is missing, or if the name has been added before. A tokenizer and
/// an embedder cannot share a name, or have that of a built-in tokenizer.
void addReader(CustomReader reader);
void addTokenizer(CustomTokenizer tokenizer);
void addEmbedder(CustomEmbedder embedder);

} // namespace chunkscope
