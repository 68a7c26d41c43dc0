#pragma once

#include "core/read/office/package.h"

namespace chunkscope::office {

/// A document's footnotes, endnotes or comments. Each is handed out once, so none can repeat or hold itself.
class WordNotes {
public:
    explicit WordNotes(Part part);

    const Part& part() const { return part_; }
    /// None if there is no such note, or it was taken.
    Xml take(std::string_view id);
    std::int64_t nextNumber() { return ++lastNumber_; }

private:
    Part part_;
    std::map<std::string_view, Xml> waiting_;
    std::int64_t lastNumber_ = 0;
};

} // namespace chunkscope::office
