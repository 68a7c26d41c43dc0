#pragma once

// core/export/page writes the HTML pages on which a reviewer without the program gives verdicts. page_contents.h turns
// a result into the ReviewPage of this header, chunk_text.h renders one chunk, and page_frame.h wraps everything into a
// file. The templates, the style sheet and the scripts are in resources/review.

#include "core/export/page/page_frame.h"
#include "core/export/record.h"
#include "core/text/document.h"

#include <map>
#include <string>
#include <vector>

namespace chunkscope {

/// A chunk as its page shows it. Offsets are bytes of the cleaned text.
struct PageChunk {
    Record record;
    /// One word that leads a verdict back to this text.
    std::string place;
    Span span;
    /// Where the chunk before it in the set ends, and where the one after it starts.
    std::size_t previousEnd = 0;
    std::size_t nextStart = 0;
    /// What the embedding model would cut off.
    Span truncated;
    /// Its words on the pages' pictures.
    std::vector<WordBox> boxes;
};

struct ReviewPage {
    PageSummary summary;
    /// Cleaned.
    const Document& document;
    std::string rawSha256;
    std::string textSha256;
    std::vector<PageChunk> chunks;
    /// JPEG files by their page, from 0.
    std::map<std::size_t, std::string> pictures;
    bool linksToIndex = false;
};

/// A whole file.
std::string reviewPageHtml(const ReviewPage& page);
/// The document's part of a file that holds several: IndexEntry::markup.
std::string reviewDocumentHtml(const ReviewPage& page);

/// A row of a corpus's index.
struct IndexEntry {
    std::string docId;
    std::string title;
    /// Either the page's file, as a relative address, or its markup. Neither for a document without chunks.
    std::string link;
    std::string markup;
    /// Why it has no page, or what the reader warned of.
    std::string remark;
    /// As `verdictKey` gives it.
    std::string key;
    /// Of the chunks on its page.
    std::size_t chunks = 0;
};

/// Under which a browser keeps the verdicts of the page.
std::string verdictKey(const ReviewPage& page);

std::string reviewIndexHtml(const PageSummary& summary, const std::vector<IndexEntry>& entries);

} // namespace chunkscope
