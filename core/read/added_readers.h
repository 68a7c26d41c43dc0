#pragma once

#include "core/read/formats.h"

#include <functional>

namespace chunkscope {

/// A reader that a user of the library supplies. Its name and its endings win over those of every Format.
struct AddedReader {
    std::string name;
    /// Lower case, with the dot.
    std::vector<std::string> endings;
    std::function<Document(const Source&, const ReadOptions&, const Work&)> read;
};

/// Call it before any thread reads. False if a reader of that name has been added before.
bool registerReader(AddedReader reader);

} // namespace chunkscope
