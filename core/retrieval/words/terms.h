#pragma once

#include "core/base/span.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// Appends a character in the form in which texts are compared: case folded, and decomposed as by NFKD.
void appendFolded(std::string& text, char32_t point);

/// Visits each run of letters and digits, folded, with the offset at which it starts. ICU's dictionaries divide the
/// runs of scripts without spaces.
void forEachTerm(std::string_view text, const std::function<void(const std::string& term, std::size_t start)>& visit);

/// The same as a list, in the order of the text.
std::vector<std::string> termsOf(std::string_view text);

} // namespace chunkscope
