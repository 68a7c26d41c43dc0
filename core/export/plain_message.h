#pragma once

#include <string>
#include <string_view>

namespace chunkscope {

/// A message of the core, reworded for people who are not at a command line. An option becomes its label, with the
/// label of its value: "Try --ocr always." becomes "Try “OCR: Always”.". Advice about an option that only the command
/// line has, such as --jobs, is left out. What stands in double quotes is the user's text, and stays as it is.
std::string plainMessage(std::string_view message);

} // namespace chunkscope
