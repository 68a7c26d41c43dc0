#pragma once

// The readers, which turn a file's bytes into a Document. Start at readDocument below, which picks a Format from the
// table in formats.cpp. Each sub-folder holds a family of readers. The other files here are what they share: decode.h
// for bytes, document_builder.h and inline_marks.h for writing Markdown and blocks, and the cache of slow results.

#include "core/base/work.h"
#include "core/read/source.h"
#include "core/recipe/recipe.h"
#include "core/text/document.h"

#include <string_view>
#include <vector>

namespace chunkscope {

struct Format {
    std::string_view name;                 ///< as the `as` option takes it: "docx"
    std::string_view label;                ///< for people: "Word"
    std::vector<std::string_view> endings; ///< lower case, with the dot
    /// Whether the bytes are surely of this format, whatever the file is called. May be null.
    bool (*recognizes)(std::string_view bytes) = nullptr;
    /// Throws an Error, which need not name the file, or Cancelled. Is called from several threads at once.
    Document (*read)(const Source& source, const ReadOptions& options, const Work& work) = nullptr;
    /// Whether a file of text that starts so is of this format, where its ending does not tell. May be null.
    bool (*startsAs)(std::string_view start) = nullptr;
};

/// Ours, and those that were added.
const std::vector<Format>& allFormats();

/// Makes a format known to the whole process. Call it before any thread reads.
void addFormat(const Format& format);

/// Whether a file's name alone says that it is of one of the formats, in any letter case. Reads nothing.
bool hasKnownEnding(std::string_view fileName);

/// Reads with the format that the options name, else the one that the content and the ending show. Errors name the
/// source. A file that is none of our formats and not text gives ErrorCode::Unsupported.
///
/// A format that `recognizes` the bytes comes first, then the ending. Formats of text are known by
/// how they start only where the ending says nothing, or names a binary format that the file is not.
Document readDocument(const Source& source, const ReadOptions& options, const Work& work = {});

} // namespace chunkscope
