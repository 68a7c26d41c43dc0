#pragma once

#include "core/base/work.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

struct CsvRow {
    std::size_t line = 0;     ///< where the row starts, from 1
    std::size_t lastLine = 0; ///< where it ends, which is later if a quoted cell holds line breaks
    std::vector<std::string> cells;
};

/// The rows of separated values. Empty lines give no row, rows keep their own lengths, and spaces outside quotes are
/// trimmed. The separator is the one that an opening `sep=` line names, else whichever of tab, `;`, `,` and `|` gives
/// the most regular rows, else `usual`.
///
/// A quoted cell that is never closed, or goes on after its closing quote, is an Error (Damaged) that names the line.
/// A quote inside an unquoted cell (`5" pipe`) is text. So are all quotes of tab-separated text that does not use
/// them for quoting.
std::vector<CsvRow> parseCsv(std::string_view text, char usual = ',', const Work& work = {});

/// The same, one row at a time. The rows before a broken quote are visited before the Error is thrown.
void forEachCsvRow(std::string_view text, char usual, const std::function<void(const CsvRow&)>& visit,
                   const Work& work);

} // namespace chunkscope
