#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

struct sb_stemmer;

namespace chunkscope {

/// What an index keeps in place of a term: a hash of the term, or of its stem.
using TermKey = std::uint64_t;

/// The Snowball stemmer that the `stemming` option means for text in this language (BCP 47). Empty for "off", and for
/// "auto" where the language has none. Throws an Error for a name that Snowball does not know.
std::string stemmerFor(std::string_view stemming, std::string_view language);

/// Gives terms their keys, so that "loans" and "loan" have the same one if they are stemmed. One thread at a time.
class TermKeys {
public:
    /// `stemmer` is what `stemmerFor` gave.
    explicit TermKeys(std::string stemmer = {});

    const std::string& stemmer() const { return name_; }
    /// For a term as `forEachTerm` gives it.
    TermKey of(const std::string& term);

private:
    std::string name_;
    std::shared_ptr<sb_stemmer> stemmer_;
    /// From the hashes of the terms that were stemmed so far.
    std::unordered_map<TermKey, TermKey> stemmed_;
};

} // namespace chunkscope
