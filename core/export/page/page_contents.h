#pragma once

#include "core/export/exports.h"
#include "core/export/page/review_page.h"

// From a result to what its HTML review page shows.
namespace chunkscope {

/// With the chosen chunks, and without notices or pictures. The records must outlive the page.
ReviewPage pageOf(const Records& records, const std::vector<std::size_t>& chosen, std::string docId, const Work& work);

/// Adds the source pages that the page's chunks are on. Gives a sentence for each that cannot be drawn.
std::vector<std::string> addPictures(ReviewPage& page, const Result& result, const ExportOptions& options,
                                     const Work& work);

/// Without its link or markup.
IndexEntry indexEntryOf(const ReviewPage& page);

} // namespace chunkscope
