#pragma once

#include <string>
#include <string_view>

namespace chunkscope::html {

/// The encoding that browsers and mail programs mean by a label, under ICU's name: "latin1" is Windows-1252. Empty if
/// the label names none.
std::string encodingOfLabel(std::string_view label);

/// The encoding that a page declares in a `meta` element or an XML declaration; empty if it declares none.
std::string declaredEncoding(std::string_view bytes);

} // namespace chunkscope::html
