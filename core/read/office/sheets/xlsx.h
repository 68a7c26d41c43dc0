#pragma once

// The reader of Excel workbooks. xlsx.cpp goes through the sheets, SheetCells turns each one's cells into the text that
// they show, and containers/sheet_layout.h finds the tables among them.

#include "core/read/formats.h"

namespace chunkscope::office {

/// A workbook: under each sheet's name its tables, then its charts and text boxes, then its comments.
Format xlsxFormat();

} // namespace chunkscope::office
