#include "core/read/source.h"

#include "core/base/utf8.h"
#include "core/platform/system.h"

namespace chunkscope {

Source loadSource(const std::filesystem::path& file, std::size_t maxMib) {
    if (file == "-")
        return {"stdin", readFile(standardInputFile, maxMib), {}};
    return {validUtf8(file.filename().string()), readFile(file, maxMib), file};
}

} // namespace chunkscope
