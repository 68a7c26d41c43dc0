#pragma once

// Each format here turns the chosen records of one document into bytes. A new one is a file that defines
// `describeNameFormat()`, and a line in core/export/format_list.h. Users' text must stay text in every format.

#include "core/export/exports.h"

namespace chunkscope {

struct IndexEntry;

/// One document on its way out.
struct DocumentExport {
    const Records& records;
    /// The chunks to write, in order.
    const std::vector<std::size_t>& chosen;
    const std::string& docId;
    const ExportOptions& options;
    /// As the user named them; empty for the usual ones.
    const std::vector<std::string>& fields;
    /// What a person who reads only the export should know of it.
    std::vector<std::string> notices;
    /// No document was written before it.
    bool isFirst = true;
    /// Where the other documents of a corpus go: into the same file, or into files beside it.
    bool sharesFile = false;
    bool sharesFolder = false;
    const ByteSink& write;
    const Work& work;
    /// For the writer to add to: whole sentences on what did not fit, and a page's row in the index of a folder.
    std::vector<std::string>& warnings;
    IndexEntry& entry;

    /// Writes the bytes of each chosen record, with progress.
    void writeEach(const std::function<std::string(const Record&)>& bytesOf) const;
};

struct FormatWriter {
    void (*write)(const DocumentExport& document) = nullptr;
    /// The options that only some formats take.
    bool takesFields = false;
    bool takesSeparator = false;
    /// Each document is a page of its own, which may have pictures. Several get an index.
    bool writesPages = false;
};

const FormatWriter& writerOf(ExportFormat format);

#define CHUNKSCOPE_DECLARE(id, name, ending, label, help) FormatWriter describe##id##Format();
CHUNKSCOPE_EXPORT_FORMATS(CHUNKSCOPE_DECLARE)
#undef CHUNKSCOPE_DECLARE

} // namespace chunkscope
