#pragma once

#include "core/read/office/numbers/format_code.h"

#include <optional>

namespace chunkscope::office {

/// A count of days as the date or time that the section shows. None if no calendar date has that number.
std::optional<std::string> formatDate(double serial, const FormatSection& section, bool date1904);

/// The count of days for an ISO 8601 date, time or both, as Strict workbooks store them.
std::optional<double> serialOfIsoDate(std::string_view text, bool date1904);

} // namespace chunkscope::office
