#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// The messages of an mbox file, each without its envelope line ("From ann@example.org Mon Jan  1 09:00:00 2024").
/// A line of a body that merely starts with "From " divides nothing. The bytes must start with an envelope line.
std::vector<std::string_view> splitMailbox(std::string_view bytes);

/// A mailbox's message as it was sent: each line that starts with ">From ", ">>From " and so on loses one `>`.
std::string unescapedMessage(std::string_view stored);

/// Whether a file starts with header lines that only mail has.
bool startsAsMail(std::string_view start);

/// Takes the first line off the text, and gives it without its line end.
std::string_view takeLine(std::string_view& text);

} // namespace chunkscope
