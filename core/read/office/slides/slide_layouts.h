#pragma once

#include "core/read/office/drawings/drawing_text.h"
#include "core/read/office/drawings/shape_order.h"
#include "core/read/office/package.h"

namespace chunkscope::office {

/// A shape's `p:ph`, if it is a placeholder.
Xml placeholderOf(Xml shape);

/// What a placeholder has unless it says otherwise.
struct Inherited {
    Bullets bullets;
    std::optional<Frame> frame;

    /// As a shape overrides it.
    Inherited with(Xml shape) const;
};

/// What slides inherit from a layout or a master.
struct SlideLayout {
    Part part;
    std::map<std::size_t, Inherited> ofIndex;
    std::map<std::string_view, Inherited> ofType;
    SlideLayout* master = nullptr;
    bool wasShown = false;

    Inherited inheritedBy(Xml placeholder) const;
    /// The text that it and its master put on each slide, as furniture. It is given only once.
    Pieces takeFurniture();
};

/// Loads each layout and master once.
class SlideLayouts {
public:
    explicit SlideLayouts(Package& package) : package_(package) {}

    SlideLayout& of(const Part& slide) { return load(slide.target("slideLayout"), false); }

private:
    SlideLayout& load(const std::string& name, bool isMaster);

    Package& package_;
    std::map<std::pair<std::string, bool>, SlideLayout> loaded_;
};

} // namespace chunkscope::office
