#include "core/read/office/drawings/drawing.h"

#include "core/read/inline_marks.h"
#include "core/read/office/drawings/chart.h"
#include "core/read/office/drawings/drawing_text.h"

#include <algorithm>

namespace chunkscope::office {

namespace {

/// SmartArt is a tree of points, whose order is in the connections between them.
Pieces readDiagram(Xml model) {
    std::map<std::string_view, Xml> points;
    std::vector<std::pair<std::string_view, int>> pending;
    for (const Xml point : model["ptLst"]) {
        points.emplace(point.attribute("modelId"), point);
        pending.emplace_back(point.attribute("modelId"), point.attribute("type") == "doc" ? -1 : 0);
    }
    // The root is taken first. Whatever it does not reach, such as the labels of arrows, follows in the file's order.
    std::reverse(pending.begin(), pending.end());
    std::stable_partition(pending.begin(), pending.end(), [](const auto& point) { return point.second == 0; });
    std::map<std::string_view, std::multimap<std::size_t, std::string_view>> children;
    for (const Xml link : model["cxnLst"])
        if (link.attribute("type").empty() || link.attribute("type") == "parOf")
            children[link.attribute("srcId")].emplace(link.count("srcOrd"), link.attribute("destId"));

    Pieces pieces;
    while (!pending.empty()) {
        const auto [id, depth] = pending.back();
        pending.pop_back();
        const auto point = points.extract(id);
        if (!point)
            continue;
        pieces.push_back({BlockKind::ListItem, flattened(readTextBody(point.mapped()["t"])), depth, "-"});
        for (auto child = children[id].rbegin(); child != children[id].rend(); ++child)
            pending.emplace_back(child->second, depth + 1);
    }
    return pieces;
}

struct DrawingReader {
    void read(Xml element) {
        const std::string_view name = element.name();
        if (isHiddenShape(element)) {
            // Excel keeps a hidden copy of each form control for other programs.
            if (!(*element.begin()).find("compatExt"))
                readHidden(element);
        } else if (name == "txbxContent" && textBox) {
            append(pieces, textBox(element));
        } else if (name == "txBody") {
            append(pieces, readTextBody(element));
        } else if (name == "tbl") {
            pieces.push_back(readDrawingTable(element));
        } else if (name == "chart") {
            append(pieces, readChart(package.loadById(part, element.reference()), package));
        } else if (name == "relIds") {
            append(pieces, readDiagram(package.loadById(part, element.reference("dm")).root()));
        } else if (name == "textpath") {
            pieces.push_back({.text = element.text("string")});
        } else if (name == "oleObj" || element["OLEObject"] || element["objectEmbed"] || element["control"]) {
            package.omit(Omission::Object);
        } else if (name == "pic" || name == "contentPart" || (name == "imagedata" && !element.reference().empty())) {
            package.omit(Omission::Picture);
        } else {
            for (const Xml child : element)
                read(child);
        }
    }

    void readHidden(Xml shape) {
        package.omit(Omission::HiddenShape);
        DrawingReader inner{part, package, textBox};
        for (const Xml child : shape)
            inner.read(child);
        pieces.push_back(unseenPiece(inner.pieces));
    }

    const Part& part;
    Package& package;
    const TextBoxReader& textBox;
    Pieces pieces;
};

} // namespace

Piece unseenPiece(const Pieces& content) {
    return {BlockKind::Furniture, asFurniture(flattened(content))};
}

std::string iconTextOf(Xml picture) {
    const Xml properties = picture["nvPicPr"]["cNvPr"];
    return isHiddenShape(picture) ? "" : iconText(properties.text("descr"), properties.text("title"));
}

bool isHiddenShape(Xml shape) {
    const Xml first = *shape.begin();
    return first.name().starts_with("nv") ? first["cNvPr"].flag("hidden") : shape["docPr"].flag("hidden");
}

Pieces readDrawing(Xml drawing, const Part& part, Package& package, const TextBoxReader& textBox) {
    DrawingReader reader{part, package, textBox};
    reader.read(drawing);
    return std::move(reader.pieces);
}

} // namespace chunkscope::office
