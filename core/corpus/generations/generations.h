#pragma once

// core/corpus/generations is the batch folder on the disk. Generations, in this header, locks it and switches from one
// generation to the next. GenerationWriter writes a new one, and PreviousGeneration reads what may be reused from the
// last. stored_vectors.h adds the vectors, and storage.h names the files.

#include "core/platform/folders.h"

#include <filesystem>
#include <optional>

namespace chunkscope::batch {

/// A batch folder, locked against other runs for as long as this lives. `current` and `previous` are links to
/// folders under `generations`, so one rename switches all files at once. Failures are Errors.
class Generations {
public:
    /// Makes the folder if need be. Refuses one that is in use, of a newer format, or not ours to change.
    explicit Generations(std::filesystem::path out);
    /// Removes the generations that no link names: the one before `previous`, or one that was never published.
    ~Generations();
    Generations(const Generations&) = delete;
    Generations& operator=(const Generations&) = delete;

    /// Empty if there is none.
    std::filesystem::path current() const { return linked("current"); }
    std::filesystem::path previous() const { return linked("previous"); }

    /// A new generation with its empty folders.
    std::filesystem::path begin();
    /// Makes a whole generation current, and the current one previous.
    void publish(const std::filesystem::path& generation);

private:
    std::filesystem::path linked(const char* link) const;
    void link(const char* name, const std::filesystem::path& generation);
    void checkOwnership() const;
    void lock();
    void sweep() const;

    std::filesystem::path out_;
    std::optional<FileLock> lock_;
};

} // namespace chunkscope::batch
