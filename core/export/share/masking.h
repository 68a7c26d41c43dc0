#pragma once

#include "core/export/share/shared_page.h"
#include "core/review/masked_values.h"

#include <optional>

namespace chunkscope {

/// Keeps what any scene of a page masks out of all of that page.
class PageMasking {
public:
    /// If a scene has `pii` on, this turns it on in the others. A passage that one scene masks is also replaced where
    /// another would miss it, as when a name is only recognised after its encoding has been repaired.
    PageMasking(std::vector<SharedStep>& steps, const Work& work);

    bool isOn() const { return options_.has_value(); }

    /// Words that are not the document's, such as a step's title, without the masked values.
    std::string operator()(std::string_view text) const;

private:
    std::optional<CleanOptions> options_;
    MaskedValues values_;
};

} // namespace chunkscope
