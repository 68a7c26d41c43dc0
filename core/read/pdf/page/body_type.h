#pragma once

#include "core/read/pdf/page/sheet.h"

#include <map>

namespace chunkscope::pdf {

/// How most of a document's text is set.
class BodyType {
public:
    explicit BodyType(const std::vector<Sheet>& sheets);

    float size() const { return size_; }
    bool bold() const { return bold_; }
    bool monospaced() const { return monospaced_; }

    /// The usual distance between the baselines of a paragraph in type of this size.
    float pitch(float size) const;

private:
    float size_ = 0;
    bool bold_ = false;
    bool monospaced_ = false;
    std::map<int, float> pitches_;
};

/// Sizes within half a point of each other mostly share a class.
int sizeClass(float size);

} // namespace chunkscope::pdf
