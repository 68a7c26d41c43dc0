#pragma once

#include "core/pipeline/result.h"

#include <map>
#include <string>
#include <string_view>

namespace chunkscope {

/// What `pii` masked in some documents, kept so that notes and questions about them can be masked too. It holds
/// personal data: never write it anywhere.
class MaskedValues {
public:
    MaskedValues() = default;
    /// Of a result that is at least cleaned.
    explicit MaskedValues(const Result& result);

    MaskedValues& operator+=(const MaskedValues& other);

    /// The text without these values, and without what `pii` finds in it. Unchanged where that rule is off.
    std::string mask(std::string_view text, const CleanOptions& options) const;

private:
    /// Each value's tag. A value can be known as such only by its surroundings, which a note does not repeat.
    std::map<std::string, std::string> tags_;
    std::string language_ = "und";
    PersonalData found_;
};

} // namespace chunkscope
