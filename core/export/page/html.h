#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace chunkscope::html {

/// Any text, for an element's content or a value in double quotes.
std::string escaped(std::string_view text);

std::string base64(std::string_view bytes);

/// The SHA-256 by which a page's content security policy allows its one script, in Base64.
std::string scriptHash(std::string_view script);

/// The template with markup in place of each `{{name}}`. What is put in is not searched again.
std::string filled(std::string_view pattern,
                   std::initializer_list<std::pair<std::string_view, std::string_view>> parts);

} // namespace chunkscope::html
