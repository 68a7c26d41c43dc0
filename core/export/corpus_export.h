#pragma once

#include "core/export/exports.h"

#include <memory>

namespace chunkscope {

/// Exports documents one after the other into one file, which does not appear before `finish`. The recipe's `dedupe`
/// works across documents. One thread at a time.
///
/// HTML is gathered in memory. For a corpus too large for that, a target that does not end in .html becomes a folder,
/// with a page for each document and `index.html`.
class CorpusExport {
public:
    /// To a file or folder. `title` heads the index.
    CorpusExport(const std::filesystem::path& target, const std::string& title, const Recipe& recipe,
                 const ExportOptions& options);
    /// To a stream.
    CorpusExport(ByteSink write, const std::string& title, const Recipe& recipe, const ExportOptions& options);
    ~CorpusExport();
    CorpusExport(const CorpusExport&) = delete;
    CorpusExport& operator=(const CorpusExport&) = delete;

    /// Each document needs a `docId` of its own, and all need the same `fields`.
    void add(const Result& result, const RecordOptions& records, const Work& work = {});
    /// A document that gave no result. The index lists it with the reason.
    void addFailed(const std::string& docId, const std::string& reason);

    ExportSummary finish();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace chunkscope
