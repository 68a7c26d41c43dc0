#pragma once

// The containers that several formats are made of, with no knowledge of any of them: ZIP archives (this file), XML
// (xml.h) and grids of cells (cells.h), with the finding of a grid's tables (sheet_layout.h) and headers. CSV is only a
// grid, so its reader is here too (csv_reader.h).

#include "core/base/error.h"
#include "core/base/work.h"

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

struct zip;

namespace chunkscope::containers {

/// "The file is damaged. `detail`"
Error damaged(const std::string& detail);

/// The name of a part of an archive, quoted and fit for a message.
std::string shownPartName(std::string_view name);

/// A ZIP archive in memory, with one allowance for all that is unpacked from it. Names are found in any letter case.
class Archive {
public:
    /// The bytes must outlive it.
    Archive(std::string_view bytes, std::size_t maxUnpackedMib, Work work);

    bool contains(std::string_view name) const;
    /// The name must be there. Reading an entry again counts again.
    std::string read(std::string_view name);
    /// The same without holding it all: `take` is given each piece, and the share of the entry that has been read.
    void readInPieces(std::string_view name, const std::function<void(std::string_view piece, double done)>& take);
    /// Counts text that the file stores once and shows many times as if it were unpacked each time.
    void charge(std::uint64_t bytes);

private:
    std::unique_ptr<zip, void (*)(zip*)> zip_;
    std::map<std::string, std::uint64_t> indexOfName_;
    std::size_t maxUnpackedMib_;
    std::uint64_t allowance_;
    Work work_;
};

} // namespace chunkscope::containers
