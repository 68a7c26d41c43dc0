#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace chunkscope::pdf {

/// What went wrong in reading a file. Pages count from 0.
struct PageTroubles {
    using Pages = std::set<std::uint32_t>;

    bool repaired = false;
    bool tesseractMissing = false;
    std::vector<std::string> missingLanguages;
    Pages damaged;
    Pages scannedWithOcrOff;
    Pages withoutText;
    Pages unmapped; ///< their fonts do not say which characters they draw
    Pages doubtful;

    /// One for each kind of trouble, naming its pages.
    std::vector<std::string> warnings() const;
};

} // namespace chunkscope::pdf
