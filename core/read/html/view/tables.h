#pragma once

#include "core/read/document_builder.h"
#include "core/read/html/view/appearance.h"

namespace chunkscope::html {

struct Table {
    DocumentBuilder::Rows rows;
    std::size_t headerRows = 1;
};

/// The cells of a table of data, without blank rows and columns. A merged cell's text stands in its first column, and
/// below the header in each of its rows. A table that only lays out the page has no rows.
Table dataTable(const View& view, NodeId table, const Work& work);

/// Whether a row of a layout table is a bullet or a number with its text beside it, and so one paragraph.
bool isHangingParagraph(const View& view, NodeId row);

} // namespace chunkscope::html
