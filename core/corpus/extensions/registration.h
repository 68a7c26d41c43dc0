#pragma once

// core/corpus/extensions implements the public header chunkscope/extensions.h, which is the place to start. Each file
// wraps a user's function in one of the core's own interfaces, and checks what the function gives.

#include "core/include/chunkscope/extensions.h"

namespace chunkscope {

/// `kind` is "reader", "tokenizer" or "embedder".
inline void requireNameAndFunction(const std::string& kind, const std::string& name, bool hasFunction) {
    if (name.empty() || !hasFunction)
        throw Error(ErrorCode::Option, "A custom " + kind + " needs a name and a function.", "Give it both.");
}

inline Error nameTaken(const std::string& kind, const std::string& name) {
    return {ErrorCode::Option, "The name \"" + name + "\" is taken.", "Give the " + kind + " another."};
}

} // namespace chunkscope
