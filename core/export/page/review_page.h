#pragma once

#include "core/export/page/page_frame.h"
#include "core/export/record.h"
#include "core/text/document.h"

#include <map>
#include <string>
#include <vector>

// The HTML pages for a reviewer without the program. Their templates are in resources/review.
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

std::string reviewPageHtml(const ReviewPage& page);

/// A row of a corpus's index.
struct IndexEntry {
    std::string docId;
    std::string title;
    /// The page's file, as a relative address. Empty for a document without a page.
    std::string link;
    /// Why it has no page, or what the reader warned of.
    std::string remark;
    /// As `verdictKey` gives it.
    std::string key;
    /// Of the chunks on its page.
    std::size_t chunks = 0;
    std::size_t tokens = 0;
    std::size_t withFindings = 0;
};

/// Under which a browser keeps the verdicts of the page.
std::string verdictKey(const ReviewPage& page);

std::string reviewIndexHtml(const PageSummary& summary, const std::vector<IndexEntry>& entries);

} // namespace chunkscope
