#pragma once

#include "core/measure/hf/models/hash_filter.h"
#include "core/measure/pieces/vocabulary.h"

#include <optional>

namespace chunkscope::hf {

struct AddedToken {
    std::string content;
    std::uint32_t id = 0;
    /// Its spelling is ordinary text, though it still hides other added tokens that it overlaps.
    bool special = false;
    /// It is not taken from inside a word.
    bool singleWord = false;
    /// It takes in the white space on that side.
    bool stripsLeft = false;
    bool stripsRight = false;
};

/// Tokens that are picked out of the text before the model sees it.
class AddedTokens {
public:
    struct Match {
        Span span;
        std::uint32_t id;
    };

    explicit AddedTokens(std::vector<AddedToken> tokens = {});

    /// The first at or after `from`, and the longest that starts there.
    std::optional<Match> next(std::string_view text, std::size_t from) const;

    /// Whether a cut between two characters could change what is found, or how the text after it starts.
    bool forbidsCut(char32_t left, char32_t right) const;

    /// Whether none can ever be found.
    bool empty() const { return tokens_.empty(); }

private:
    const AddedToken* longestAt(std::string_view rest) const;

    std::vector<AddedToken> tokens_;
    /// A Vocabulary of their places in `tokens_`.
    std::string block_;
    /// For each first byte, the sizes of the tokens, longest first.
    std::vector<std::vector<std::size_t>> sizes_;
    Neighbours neighbours_;
    /// Both sorted.
    std::u32string lastCharacters_;
    std::u32string singleWordStarts_;
    bool strips_ = false;
};

} // namespace chunkscope::hf
