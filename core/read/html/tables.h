#pragma once

#include "core/read/document_builder.h"
#include "core/read/html/appearance.h"

namespace chunkscope::html {

/// The cells of a table of data, without blank rows and columns. A merged cell's text stands once, in its first
/// row and column. Empty for a table that only lays out the page.
DocumentBuilder::Rows dataRows(const Tree& tree, const std::vector<Look>& looks, NodeId table);

/// Whether a row of a layout table is a bullet or a number with its text beside it, and so one paragraph.
bool isHangingParagraph(const Tree& tree, const std::vector<Look>& looks, NodeId row);

} // namespace chunkscope::html
