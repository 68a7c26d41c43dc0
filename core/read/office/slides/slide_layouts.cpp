#include "core/read/office/slides/slide_layouts.h"

#include "core/read/office/drawings/drawing.h"

#include <utility>

namespace chunkscope::office {

namespace {

/// The type of the master's placeholder that this one follows. Content of any kind follows the body.
std::string_view masterType(Xml placeholder) {
    const std::string_view type = placeholder.attribute("type");
    if (type == "title" || type == "ctrTitle")
        return "title";
    return type == "dt" || type == "ftr" || type == "hdr" || type == "sldNum" ? type : "body";
}

void addFixedText(Xml group, Pieces& pieces) {
    for (const Xml shape : group) {
        if (isHiddenShape(shape) || placeholderOf(shape))
            continue;
        if (shape.is("grpSp"))
            addFixedText(shape, pieces);
        else if (const Xml table = shape.find("tbl"))
            pieces.push_back({BlockKind::Furniture, flattened({readDrawingTable(table)})});
        else
            pieces.push_back({BlockKind::Furniture, flattened(readTextBody(shape["txBody"]))});
    }
}

} // namespace

Xml placeholderOf(Xml shape) {
    return (*shape.begin())["nvPr"]["ph"];
}

Inherited Inherited::with(Xml shape) const {
    const std::optional<Frame> own = frameOf(shape);
    return {bullets.with(shape["txBody"]["lstStyle"]), own ? own : frame};
}

Inherited SlideLayout::inheritedBy(Xml placeholder) const {
    if (!placeholder)
        return {};
    if (const auto found = ofIndex.find(placeholder.count("idx")); found != ofIndex.end())
        return found->second;
    if (const auto found = ofType.find(masterType(placeholder)); found != ofType.end())
        return found->second;
    return master != nullptr ? master->inheritedBy(placeholder) : Inherited();
}

Pieces SlideLayout::takeFurniture() {
    if (std::exchange(wasShown, true))
        return {};
    Pieces pieces = master != nullptr && part.root().flag("showMasterSp", true) ? master->takeFurniture() : Pieces();
    addFixedText(part.root()["cSld"]["spTree"], pieces);
    return pieces;
}

SlideLayout& SlideLayouts::load(const std::string& name, bool isMaster) {
    const auto [entry, isNew] = loaded_.try_emplace({name, isMaster});
    SlideLayout& layout = entry->second;
    if (!isNew)
        return layout;
    layout.part = package_.load(name);
    const Xml root = layout.part.root();
    if (isMaster)
        layout.ofType["body"].bullets = Bullets().with(root["txStyles"]["bodyStyle"]);
    else
        layout.master = &load(layout.part.target("slideMaster"), true);

    for (const Xml shape : root["cSld"]["spTree"]) {
        const Xml placeholder = placeholderOf(shape);
        if (!placeholder)
            continue;

        if (isMaster)
            layout.ofType[masterType(placeholder)] = layout.inheritedBy(placeholder).with(shape);
        else
            layout.ofIndex[placeholder.count("idx")] = layout.master->inheritedBy(placeholder).with(shape);
    }
    return layout;
}

} // namespace chunkscope::office
