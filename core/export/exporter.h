#pragma once

#include "core/export/exports.h"
#include "core/export/page/review_page.h"

#include <optional>

namespace chunkscope {

/// What exportChunks and CorpusExport share: chooses the chunks of one document after another, and writes them.
class Exporter {
public:
    enum class Scope { Document, CorpusInOneFile, FolderOfPages };

    Exporter(ExportOptions options, const Recipe& recipe, Scope scope);

    /// For HTML the entry describes the page. In one file with others, the page is in the entry and no bytes are
    /// written.
    IndexEntry write(const Result& result, RecordOptions recordOptions, const ByteSink& sink, const Work& work);

    const ExportSummary& summary() const { return summary_; }

private:
    /// Adds why the others are left out to `own`.
    std::vector<std::size_t> choose(const Result& result, ExportSummary& own, const Work& work);

    ExportOptions options_;
    Scope scope_;
    /// Only where duplicates are dropped across documents.
    std::optional<DuplicateFinder> duplicates_;
    bool isFirst_ = true;
    ExportSummary summary_;
};

} // namespace chunkscope
