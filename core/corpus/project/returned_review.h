#pragma once

#include "core/corpus/project/project.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// What a reviewer sends back: the file that a review page downloads, or an exported CSV that has been filled in.
namespace chunkscope {

constexpr int returnedReviewFormat = 1;

struct ReturnedVerdict {
    /// Either may be empty, where a spreadsheet has lost the column.
    std::string docId;
    std::string rawSha256;
    /// Its author is empty where the file names none.
    Verdict verdict;
};

/// Tells the two kinds by their content, and gives the entries that have a verdict or a note. All or nothing: an Error
/// names the file and the line. `encoding` is for a CSV that was not saved as UTF-8.
std::vector<ReturnedVerdict> readReturnedReview(const std::filesystem::path& file, std::string_view encoding = {});

struct ImportSummary {
    MergeCounts counts;
    /// How many verdicts were for each document that the project does not have.
    std::map<std::string, std::size_t> strangers;

    /// "Imported 12 verdicts, of which 2 replaced earlier ones. …"
    std::string text() const;
};

/// Merges verdicts into the review work of their documents, which it knows by id, else by hash, else by a file name
/// that only one has. Reads no document.
ImportSummary importVerdicts(Project& project, const std::vector<ReturnedVerdict>& verdicts);

} // namespace chunkscope
