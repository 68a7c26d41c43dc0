#pragma once

#include "core/text/document.h"
#include "core/text/offset_map.h"

#include <optional>
#include <string>
#include <string_view>

namespace chunkscope::cleaning {

/// A document as `pii` searches it. Full-width characters, the digits of all scripts and typographic hyphens are in
/// their ASCII forms, and escapes such as `\u00e9` and `\n` are read.
class PlainForms {
public:
    /// The document must outlive this.
    explicit PlainForms(const Document& original);

    const Document& document() const { return plain_ ? *plain_ : original_; }
    Span toOriginal(Span span) const { return map_.toSource(span); }

private:
    const Document& original_;
    /// None where it would equal the original.
    std::optional<Document> plain_;
    OffsetMap map_;
};

/// A short text, such as a name on the user's list, in those forms. It need not be valid UTF-8.
std::string inPlainForms(std::string_view text);

} // namespace chunkscope::cleaning
