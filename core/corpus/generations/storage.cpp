#include "core/corpus/generations/storage.h"

#include <xxhash.h>

#include <cerrno>
#include <fstream>

namespace chunkscope::batch {

namespace fs = std::filesystem;

fs::path textFile(const fs::path& generation, const std::string& textSha256) {
    return generation / textsFolder / (textSha256 + ".txt");
}

Error cannotWrite(const fs::path& file, std::error_code cause) {
    return {ErrorCode::Io, "Cannot write the batch: " + cause.message() + ".",
            "Check that the folder is writable and has room, and that its disk allows symbolic links.", file.string()};
}

Error cannotWrite(const fs::path& file) {
    return cannotWrite(file, {errno, std::generic_category()});
}

std::string readSlice(const fs::path& file, std::uint64_t offset, std::uint64_t size) {
    std::ifstream stream(file, std::ios::binary | std::ios::ate);
    const std::streamoff length = stream.tellg();
    if (length < 0 || offset > static_cast<std::uint64_t>(length))
        return {};
    std::string bytes(std::min(size, length - offset), '\0');
    stream.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
    bytes.resize(stream.gcount());
    return bytes;
}

void writeScratch(const fs::path& file, std::string_view bytes) {
    std::ofstream stream(file, std::ios::binary);
    stream << bytes;
    stream.close();
    if (!stream)
        throw cannotWrite(file);
}

std::uint64_t checksumOf(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

} // namespace chunkscope::batch
