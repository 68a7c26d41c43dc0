#pragma once

#include "core/export/record.h"

#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// Records as CSV for spreadsheets, with empty `verdict`, `note` and `reviewer` columns to fill in.
class CsvWriter {
public:
    /// Excel's limit for a cell, in UTF-16 units. A longer one would spill into the following rows.
    static constexpr std::size_t cellLimit = 32'767;

    /// With no `fields`, all of them, those that a reviewer reads coming first.
    CsvWriter(std::vector<std::string> fields, char separator);

    /// Starts with the byte-order mark, without which Excel does not read UTF-8.
    std::string header() const;
    /// `place` is the last column: one word that leads a verdict back to the chunk's text.
    std::string row(const Record& record, std::string_view place);

    /// How many cells have been cut at `cellLimit`.
    std::size_t cutCells() const { return cutCells_; }

private:
    std::vector<std::string> columns_;
    char separator_;
    std::size_t cutCells_ = 0;
};

/// Takes off the apostrophe that keeps a spreadsheet from reading a cell as a formula, a number or a date.
std::string_view unguardedCell(std::string_view cell);

} // namespace chunkscope
