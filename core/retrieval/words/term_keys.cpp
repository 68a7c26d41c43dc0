#include "core/retrieval/words/term_keys.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"

#include <libstemmer.h>
#include <utf8proc.h>
#include <xxhash.h>

#include <cstdlib>
#include <new>

namespace chunkscope {

namespace {

/// Null if Snowball has no stemmer of this name or ISO 639 code.
std::shared_ptr<sb_stemmer> openStemmer(const std::string& name) {
    sb_stemmer* const stemmer = sb_stemmer_new(name.c_str(), "UTF_8");
    return stemmer == nullptr ? nullptr : std::shared_ptr<sb_stemmer>(stemmer, sb_stemmer_delete);
}

} // namespace

std::string stemmerFor(std::string_view stemming, std::string_view language) {
    std::string name = asciiLower(trimmed(stemming));
    if (name.empty() || name == "off")
        return {};
    if (name == "auto") {
        const std::string code = asciiLower(language.substr(0, language.find('-')));
        // Snowball knows both written forms of Norwegian as one.
        name = code == "nb" || code == "nn" ? "no" : code;
        return openStemmer(name) ? name : std::string();
    }
    if (openStemmer(name))
        return name;
    std::vector<std::string> known;
    for (const char* const* each = sb_stemmer_list(); *each != nullptr; ++each)
        known.emplace_back(*each);
    throw Error(ErrorCode::Option, "There is no stemmer for \"" + name + "\".",
                "Set stemming to off, auto or one of " + joined(known, ", ") + ".");
}

TermKeys::TermKeys(std::string stemmer)
    : name_(std::move(stemmer)), stemmer_(name_.empty() ? nullptr : openStemmer(name_)) {}

TermKey TermKeys::of(const std::string& term) {
    const TermKey plain = XXH3_64bits(term.data(), term.size());
    if (!stemmer_)
        return plain;
    if (const auto known = stemmed_.find(plain); known != stemmed_.end())
        return known->second;

    // Terms are decomposed, and Snowball's rules are written for composed letters such as "é" and "й".
    utf8proc_uint8_t* composed = nullptr;
    const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(term.data()),
                                   static_cast<utf8proc_ssize_t>(term.size()), &composed, UTF8PROC_COMPOSE);
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owned(composed, &std::free);
    const sb_symbol* const stem =
        size < 0 ? nullptr : sb_stemmer_stem(stemmer_.get(), composed, static_cast<int>(size));
    if (stem == nullptr)
        throw std::bad_alloc();
    return stemmed_[plain] = XXH3_64bits(stem, static_cast<std::size_t>(sb_stemmer_length(stemmer_.get())));
}

} // namespace chunkscope
