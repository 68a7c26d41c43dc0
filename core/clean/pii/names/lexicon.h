#pragma once

#include <cstdint>
#include <string_view>

namespace chunkscope::cleaning {

/// What a word says about the names around it. A word can have several roles.
enum class Role : std::uint8_t {
    GivenName, ///< a widespread first name
    Title,     ///< "Mrs", "Professor": a name follows, even one that is a common word
    Person,    ///< "daughter", "colleague", "dear": a name may follow
    Act,       ///< "said", "smiled": what persons do
    Particle,  ///< "van", "de": may stand inside a name
    Place,     ///< a country, a large city, a language, a month: a proper name that is no person's
    Thing,     ///< "Inc", "Street", "University": makes the name before or after it no person's
    Locative,  ///< "in", "near", "the": what follows is seldom a person
    Function,  ///< "and", "when", "will": never part of a name at a sentence's start
};

/// `word` is in lower case.
bool hasRole(std::string_view word, Role role);

/// Whether the word ends as family names often do, in "-son", "-ová" or "-ez".
bool endsLikeSurname(std::string_view word);

} // namespace chunkscope::cleaning
