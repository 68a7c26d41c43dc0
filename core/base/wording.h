#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Numbers, lists and users' text as they appear in messages.
namespace chunkscope {

/// "12,345"
std::string grouped(std::size_t number);

/// "1 chunk", "1,200 chunks"
std::string counted(std::size_t number, std::string_view noun);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// The parts between commas, trimmed, without the empty ones.
std::vector<std::string> commaSeparated(std::string_view list);

/// At most `limit` code points of the text on one line, with "…" where it was cut.
std::string excerpt(std::string_view text, std::size_t limit);

/// The text with every control character but newline and tab replaced, so that it cannot command a terminal.
std::string printable(std::string_view text);

} // namespace chunkscope
