#pragma once

#include <string>
#include <string_view>

namespace chunkscope::html {

/// The encoding that browsers and mail programs mean by a label, under ICU's name: "latin1" is Windows-1252. Empty if
/// the label names none.
std::string encodingOfLabel(std::string_view label);

/// The encoding that a page declares in a `meta` element or an XML declaration; empty if it declares none.
std::string declaredEncoding(std::string_view bytes);

/// The same for XHTML, in which an XML declaration decides, and means UTF-8 where it names no encoding. Without one,
/// `meta` counts only if the bytes are not UTF-8, since converters leave it behind unchanged.
std::string declaredXmlEncoding(std::string_view bytes);

} // namespace chunkscope::html
