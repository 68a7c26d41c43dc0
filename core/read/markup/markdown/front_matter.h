#pragma once

#include "core/base/span.h"

#include <span>
#include <string>
#include <string_view>

namespace chunkscope::markdown {

/// The settings that open a page of a static site: YAML between lines of `---`, or TOML between lines of `+++`.
struct FrontMatter {
    std::size_t lineCount = 0; ///< 0 if the file has none
    std::string title;
};

FrontMatter frontMatterOf(std::string_view text, std::span<const Span> lines);

} // namespace chunkscope::markdown
