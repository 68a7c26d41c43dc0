#pragma once

#include "core/base/work.h"

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

struct zip;

namespace chunkscope::office {

/// A ZIP archive in memory, with one allowance for all that is unpacked from it. Names are found in any letter case.
class Archive {
public:
    /// The bytes must outlive it.
    Archive(std::string_view bytes, std::size_t maxUnpackedMib, Work work);

    bool contains(std::string_view name) const;
    /// The name must be there. Reading an entry again counts again.
    std::string read(std::string_view name);
    /// Counts text that the file stores once and shows many times as if it were unpacked each time.
    void charge(std::uint64_t bytes);

private:
    std::unique_ptr<zip, void (*)(zip*)> zip_;
    std::map<std::string, std::uint64_t> indexOfName_;
    std::size_t maxUnpackedMib_;
    std::uint64_t allowance_;
    Work work_;
};

} // namespace chunkscope::office
