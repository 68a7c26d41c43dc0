#include "core/platform/mapped_file.h"

#include "core/platform/descriptor.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

namespace chunkscope {

MappedFile::MappedFile(const std::filesystem::path& file) {
    // Opening a pipe would otherwise wait for a writer.
    const Descriptor descriptor(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status{};
    if (!descriptor || fstat(descriptor.get(), &status) != 0)
        throw cannotReadFile(file);
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0)
        return;
    const void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor.get(), 0);
    if (start == MAP_FAILED)
        throw cannotReadFile(file);
    bytes_ = {static_cast<const char*>(start), size};
}

MappedFile::~MappedFile() {
    if (!bytes_.empty())
        munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

} // namespace chunkscope
