#pragma once

#include "core/base/error.h"

#include <filesystem>
#include <utility>

// What the files of core/platform share.
namespace chunkscope {

/// Owns a file descriptor. A negative one is none.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    int get() const { return number_; }
    /// The caller closes it from now on.
    int release() { return std::exchange(number_, -1); }
    explicit operator bool() const { return number_ >= 0; }

private:
    int number_;
};

/// Both give the cause that `errno` holds.
Error cannotReadFile(const std::filesystem::path& file);
Error cannotWriteFile(const std::filesystem::path& file);

} // namespace chunkscope
