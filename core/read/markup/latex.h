#pragma once

#include "core/read/formats.h"

namespace chunkscope {

/// The file as it is, with its title. Each sectioning command is a Heading, the outermost kind in the file being level
/// 1, and verbatim environments are Code, and struck-out words are inline furniture. Files that it includes are named
/// in a warning, and not read.
Document readLatex(const Source& source, const ReadOptions& options, const Work& work);

/// Whether a file's first command, comments aside, is `\documentclass`.
bool startsAsLatex(std::string_view start);

} // namespace chunkscope
