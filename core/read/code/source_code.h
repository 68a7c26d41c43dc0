#pragma once

#include "core/read/formats.h"

namespace chunkscope {

/// The file as it is, in one Code block, so that cleaning leaves it alone and chunks are cut between lines.
Document readSourceCode(const Source& source, const ReadOptions& options, const Work& work);

/// Of programs, and of the configuration and data files that are written like them.
std::vector<std::string_view> sourceCodeEndings();

/// Whether a name such as "makefile", in lower case, is that of source code, whatever its ending.
bool isSourceCodeName(std::string_view fileName);

} // namespace chunkscope
