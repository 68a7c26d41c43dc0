#pragma once

#include "core/base/span.h"

#include <vector>

namespace chunkscope {

/// Leads from offsets in cleaned text to the extracted text that it came from, and back. Empty is the identity.
class OffsetMap {
public:
    /// `from` in the earlier text became `to` in the later one.
    struct Change {
        Span from;
        Span to;
    };

    /// Adds a step of cleaning. Its changes are in order and do not overlap.
    void extend(std::vector<Change> changes);

    /// The extracted text behind a cleaned span: all of a replacement that it enters, and nothing that was removed
    /// just outside its ends.
    Span toSource(Span cleaned) const;

    /// What became of an extracted span; empty, at its place, if it was all removed.
    Span fromSource(Span source) const;

private:
    std::vector<std::vector<Change>> steps_;
};

} // namespace chunkscope
