#pragma once

// Numbers as Office shows them: a cell's value by its format code (this file, which parses the code with format_code.h
// and fills it with digit_format.h or date_format.h), and a list's number in letters, words or numerals (numerals.h).

#include "core/read/office/numbers/format_code.h"

namespace chunkscope::office {

/// Shows a cell's value as a spreadsheet does, with a point for decimals and commas between thousands.
class NumberFormat {
public:
    /// `code` is valid UTF-8. In the 1904 system, day 0 is the first of January 1904.
    NumberFormat(std::string_view code, bool date1904);

    /// For the digits that a file stores. What is no finite number is given back as it is.
    std::string ofStoredNumber(std::string_view stored) const;
    /// The same for an ISO 8601 date.
    std::string ofStoredDate(std::string_view stored) const;

    /// Whether `ofText` does more than give the text back.
    bool changesText() const { return changesText_; }
    std::string ofText(std::string_view text) const;

private:
    std::string ofNumber(double number) const;

    std::vector<FormatSection> sections_;
    FormatSection textSection_;
    bool changesText_ = false;
    bool date1904_;
};

} // namespace chunkscope::office
