#pragma once

#include "core/clean/pii/names/words.h"

#include <cstdint>
#include <span>

namespace chunkscope::cleaning {

/// How surely a form's label, a column's header or a JSON key calls for a person's name.
enum class NameLabel : std::uint8_t {
    None,
    Possible, ///< "Name", "Owner": things have those too
    Person,   ///< "Patient", "Author": a person is meant, but may be given by a number, a firm or "yes"
    Certain,  ///< "Surname", "Full name"
};

/// The words may be run together, as in "patientName".
NameLabel nameLabelOf(std::span<const Word> label);

} // namespace chunkscope::cleaning
