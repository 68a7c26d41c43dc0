#pragma once

#include <filesystem>
#include <optional>

namespace chunkscope {

/// A shared library that is loaded while the program runs. It stays loaded until the process ends.
class SharedLibrary {
public:
    /// Tries the file's bare name in the system's search path first, since the program may have been built on another
    /// computer, and then the whole path. None if neither can be loaded.
    static std::optional<SharedLibrary> load(const std::filesystem::path& file);

    /// Points `function` at the named function of the library, or of one that it depends on. Tells whether there is
    /// one.
    template <class Function>
    bool bind(Function*& function, const char* name) const {
        function = reinterpret_cast<Function*>(symbol(name));
        return function != nullptr;
    }

private:
    explicit SharedLibrary(void* handle) : handle_(handle) {}

    void* symbol(const char* name) const;

    void* handle_;
};

} // namespace chunkscope
