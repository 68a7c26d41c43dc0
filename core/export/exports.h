#pragma once

// core/export hands chunks on. records.h turns a Result into Records, the public form of a chunk, and `exportChunks`
// below writes them in one of the formats/. Excluded chunks and dropped duplicates are left out. page/ is the review
// page, and report/ gives a document's figures without its text.

#include "core/export/format_list.h"
#include "core/export/records.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace chunkscope {

enum class ExportFormat {
#define CHUNKSCOPE_ENUMERATOR(id, name, ending, label, help) id,
    CHUNKSCOPE_EXPORT_FORMATS(CHUNKSCOPE_ENUMERATOR)
#undef CHUNKSCOPE_ENUMERATOR
};

struct ExportFormatInfo {
    ExportFormat format;
    std::string_view name;   ///< for --format: "jsonl"
    std::string_view ending; ///< of its files, without the dot
    std::string_view label;
    std::string_view help;
};

/// In the order of ExportFormat.
std::span<const ExportFormatInfo> allExportFormats();
const ExportFormatInfo& describe(ExportFormat format);
/// Throws an Error for an unknown name.
ExportFormat exportFormatNamed(std::string_view name);
/// By the file's ending, in any letter case. JSON Lines for an unknown one.
ExportFormat exportFormatOf(const std::filesystem::path& file);

/// Gives a page, from 0, as a JPEG file.
using PagePictures = std::function<std::string(std::size_t page, const std::stop_token&)>;

struct ExportOptions {
    ExportFormat format = ExportFormat::JsonLines;
    /// Between the cells of CSV: `,`, `;` or a tab.
    char separator = ',';
    /// At most so many chunks of each document, drawn by `seed`. 0: all.
    std::size_t sample = 0;
    std::uint64_t seed = 1;
    /// `isolatedJpegPages`, or `jpegPages` of `chunkscope::pdf`, puts pictures of the source pages into the HTML page.
    /// Empty: none.
    std::function<PagePictures(std::shared_ptr<const Source>, const ReadOptions&)> pictures;
    /// What the sender has to say to the reviewer, at the top of the HTML page.
    std::string message;
};

/// Throws an Error for options that the format does not take, and for pictures of a document that `pii` masks.
void validate(const ExportOptions& options, const RecordOptions& records, const Recipe& recipe);

struct ExportSummary {
    std::size_t written = 0;
    /// Why the other chunks are left out.
    std::size_t excluded = 0;
    std::size_t duplicates = 0;
    std::size_t unsampled = 0;
    /// Whole sentences after a document's id: on exclusions, on stale and lost review work, and on what did not fit.
    std::vector<std::string> warnings;

    /// The warnings, and then the duplicates and the sample of all documents together.
    std::vector<std::string> remarks() const;
};

using ByteSink = std::function<void(std::string_view)>;

/// Passes the bytes of one document's export to `write`.
ExportSummary exportChunks(const Result& result, const RecordOptions& records, const ExportOptions& options,
                           const ByteSink& write, const Work& work = {});

} // namespace chunkscope
