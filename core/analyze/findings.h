#pragma once

#include "core/analyze/finding_list.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

struct Recipe;

/// From the gravest down.
enum class Finding : std::uint8_t {
#define CHUNKSCOPE_ENUMERATOR(id, name, label, grave) id,
    CHUNKSCOPE_FINDINGS(CHUNKSCOPE_ENUMERATOR)
#undef CHUNKSCOPE_ENUMERATOR
};

struct FindingInfo {
    Finding finding;
    std::string_view name;  ///< in records and for --fail-on: "over-size"
    std::string_view label; ///< "Over the size"
    /// A sentence that says what is the matter.
    std::string_view meaning;
    /// Text is lost or a limit is broken. The others are matters of quality.
    bool grave = false;
};

/// In the order of Finding.
std::span<const FindingInfo> allFindings();
const FindingInfo& describe(Finding finding);

/// Whole sentences: what the finding means, and the next step for someone who has this recipe.
std::string adviceFor(Finding finding, const Recipe& recipe);

/// Throws an Error for an unknown name.
Finding findingNamed(std::string_view name);

class FindingSet {
public:
    void add(Finding finding) { bits_ |= 1U << static_cast<unsigned>(finding); }
    bool has(Finding finding) const { return (bits_ >> static_cast<unsigned>(finding) & 1U) != 0; }
    bool empty() const { return bits_ == 0; }
    /// The gravest first.
    std::vector<Finding> list() const;

    friend bool operator==(FindingSet, FindingSet) = default;

private:
    std::uint32_t bits_ = 0;
};

} // namespace chunkscope
