#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// The name that somebody who typed `word` most likely meant: one that is a slip of the finger away ("sise" for
/// "size"), that it begins ("strat"), or that it holds as words ("chunk_size"). None if no name is near.
std::optional<std::string> nearestName(std::string_view word, const std::vector<std::string>& names);

} // namespace chunkscope
