#pragma once

// core/measure says how long a text is. Start with `loadTokenizer` below; a tokenizer's `index` gives the Ruler of
// ruler.h, which measures any span of a text in about constant time. openai/ and hf/ hold the two kinds of tokenizer,
// pieces/ the token index that they share, and budget.h what fits into a chat model's window.

#include "core/base/span.h"
#include "core/base/work.h"
#include "core/measure/ruler.h"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

struct Token {
    std::uint32_t id = 0;
    /// The bytes that it stands for, which may be part of a code point.
    Span span;
};

/// Immutable, and safe to use from several threads. A special token's spelling in a text is ordinary text.
class Tokenizer {
public:
    virtual ~Tokenizer() = default;

    /// What decides the tokens: the name of a built-in one, or the SHA-256 of a tokenizer file.
    virtual std::string fingerprint() const = 0;
    /// An estimate has counts but no tokens: `encode` throws an Error.
    virtual bool isEstimate() const = 0;
    /// How many special tokens the model adds to each input.
    virtual std::size_t specialTokens() const = 0;
    /// Without the special tokens.
    virtual std::size_t count(std::string_view text) const = 0;
    /// Without the special tokens.
    virtual std::vector<Token> encode(std::string_view text) const = 0;
    /// The token index of a text. The text and the tokenizer must outlive it.
    virtual std::unique_ptr<Ruler> index(std::string_view text, const Work& work) const = 0;
};

/// By a name as the `tokenizer` option takes it. `hf:OWNER/MODEL` is downloaded if the user's cache lacks it.
/// Loaded tokenizers are kept for the life of the process. Throws an Error.
std::shared_ptr<const Tokenizer> loadTokenizer(const std::string& name, const Work& work = {});

/// Whether loadTokenizer would have to go to the network.
bool needsDownload(const std::string& name);

} // namespace chunkscope
