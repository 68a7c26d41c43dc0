#pragma once

#include "core/read/office/numbers/format_code.h"

namespace chunkscope::office {

/// A finite number that is not negative, as a section without dates shows it: fixed, scientific or as a fraction.
std::string formatDigits(double number, const FormatSection& section);

/// The General format in a column that is wide enough: ten significant digits, and all of a whole part up to fifteen.
std::string generalDigits(double number);

} // namespace chunkscope::office
