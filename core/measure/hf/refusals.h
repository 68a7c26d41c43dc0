#pragma once

#include "core/base/error.h"
#include "core/base/wording.h"

namespace chunkscope::hf {

/// `what` names a part of a tokenizer, such as "the normalizer ByteLevel".
inline Error unsupported(const std::string& what) {
    return {ErrorCode::Tokenizer, "The tokenizer uses " + printable(what) + ", which is not supported.",
            "Choose another tokenizer or an estimate."};
}

/// `fault` ends the sentence "This is not a valid tokenizer.json: ".
inline Error malformed(const std::string& fault) {
    return {ErrorCode::Tokenizer, "This is not a valid tokenizer.json: " + printable(fault) + ".",
            "Get the file again from the model's page."};
}

} // namespace chunkscope::hf
