#include "core/read/office/slides/pptx.h"

#include "core/read/office/drawings/drawing.h"
#include "core/read/office/slides/slide_layouts.h"
#include "core/read/office/slides/slide_title.h"

namespace chunkscope::office {

namespace {

using Authors = std::map<std::string, std::string, std::less<>>;

/// That of nearly every presentation, in English Metric Units.
constexpr std::size_t usualSlideHeight = 6'858'000;

bool isMarginal(std::string_view placeholderType) {
    return placeholderType == "dt" || placeholderType == "ftr" || placeholderType == "hdr" ||
           placeholderType == "sldNum";
}

/// The pictures among a table's siblings.
std::vector<Icon> iconsOver(const Frame& table, Xml group) {
    std::vector<Icon> icons;
    for (const Xml shape : group) {
        const std::optional<Frame> frame = shape.is("pic") ? frameOf(shape) : std::nullopt;
        // A picture as wide as the table is its background.
        if (frame && frame->right - frame->left < table.right - table.left)
            icons.push_back({(frame->left + frame->right) / 2 - table.left,
                             (frame->top + frame->bottom) / 2 - table.top, iconTextOf(shape)});
    }
    return icons;
}

struct SlideReader {
    Pieces read() {
        std::vector<PlacedShape> shapes = shapesOf(slide.root()["cSld"]["spTree"]);
        for (PlacedShape& shape : shapes) {
            if (!shape.pieces.empty() && shape.frame && isBesideSlide(*shape.frame)) {
                package.omit(Omission::HiddenShape);
                shape.pieces = {unseenPiece(shape.pieces)};
            }
        }
        if (title.empty())
            title = takeHandMadeTitle(shapes, static_cast<double>(size.count("cy", usualSlideHeight)));
        return inReadingOrder(std::move(shapes));
    }

    /// An animation may bring such a shape in.
    bool isBesideSlide(const Frame& frame) const {
        return size && !slide.root()["timing"].find("spTgt") &&
               (frame.right < 0 || frame.bottom < 0 || frame.left > static_cast<double>(size.count("cx")) ||
                frame.top > static_cast<double>(size.count("cy")));
    }

    std::vector<PlacedShape> shapesOf(Xml group) {
        std::vector<PlacedShape> shapes;
        for (const Xml shape : group) {
            const std::string_view type = placeholderOf(shape).attribute("type");
            const auto [bullets, frame] = layout.inheritedBy(placeholderOf(shape)).with(shape);
            const Xml table = shape["graphic"]["graphicData"]["tbl"];
            if (isHiddenShape(shape) || !(shape.is("sp") || shape.is("grpSp") || (table && frame)))
                shapes.push_back({frame, readDrawing(shape, slide, package)});
            else if (table && frame)
                shapes.push_back({frame, {readDrawingTable(table, iconsOver(*frame, group))}});
            else if (shape.is("grpSp"))
                shapes.push_back({frame, inReadingOrder(shapesOf(shape))});
            else if ((type == "title" || type == "ctrTitle") && title.empty())
                title = flattened(readTextBody(shape["txBody"]));
            else if (isMarginal(type))
                furniture.push_back({BlockKind::Furniture, flattened(readTextBody(shape["txBody"]))});
            else
                shapes.push_back({frame, readTextBody(shape["txBody"], bullets)});
        }
        return shapes;
    }

    const Part& slide;
    const SlideLayout& layout;
    Package& package;
    /// The presentation's `p:sldSz`.
    Xml size;
    std::string title;
    Pieces furniture;
};

Pieces notesOf(const Part& slide, Package& package) {
    const Part notes = package.load(slide.target("notesSlide"));
    Pieces pieces;
    for (const Xml shape : notes.root()["cSld"]["spTree"])
        if (!isMarginal(placeholderOf(shape).attribute("type")))
            append(pieces, readDrawing(shape, notes, package));
    if (!pieces.empty() && pieces.front().kind == BlockKind::Paragraph)
        pieces.front().text.insert(0, "Notes: ");
    else if (!pieces.empty())
        pieces.insert(pieces.begin(), {.text = "Notes:"});
    return pieces;
}

/// Threaded comments and the older kind each have a list of authors.
Authors authorsOf(const Part& presentation, Package& package) {
    Authors authors;
    for (const std::string_view type : {"commentAuthors", "authors"}) {
        const Part list = package.load(presentation.target(type));
        for (const Xml author : list.root())
            authors.emplace(author.attribute("id"), author.text("name"));
    }
    return authors;
}

Pieces commentsOf(const Part& slide, const Authors& authors, Package& package) {
    Pieces pieces;
    const auto add = [&](Xml comment) {
        const auto author = authors.find(comment.attribute("authorId"));
        pieces.push_back(commentPiece(author == authors.end() ? std::string_view() : author->second,
                                      comment["text"].text() + flattened(readTextBody(comment["txBody"]))));
    };
    for (auto [entry, end] = slide.targetsOfType.equal_range("comments"); entry != end; ++entry) {
        const Part list = package.load(entry->second);
        for (const Xml comment : list.root()) {
            add(comment);
            for (const Xml reply : comment["replyLst"])
                add(reply);
        }
    }
    return pieces;
}

bool isPowerPoint(std::string_view bytes) {
    return Package::kindOf(bytes) == PackageKind::PowerPoint;
}

Document readPptx(const Source& source, const ReadOptions& options, const Work& work) {
    Package package(source.bytes, PackageKind::PowerPoint, options, work);
    const Part presentation = package.mainPart();
    if (!presentation.root().is("presentation"))
        throw damaged("Its main part is not a presentation.");
    std::vector<std::string_view> ids;
    for (const Xml entry : presentation.root()["sldIdLst"])
        ids.push_back(entry.reference());
    if (ids.size() > options.maxPages)
        throw limitError("The number of its slides", options.maxPages, "pages", "max-pages");

    const Authors authors = authorsOf(presentation, package);
    SlideLayouts layouts(package);
    DocumentBuilder builder;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        work.report("Reading slides", static_cast<double>(index) / static_cast<double>(ids.size()));
        const Part slide = package.loadById(presentation, ids[index]);
        if (!slide.root().flag("show", true))
            package.omit(Omission::HiddenSlide);
        SlideLayout& layout = layouts.of(slide);
        SlideReader reader{slide, layout, package, presentation.root()["sldSz"]};
        const Pieces content = reader.read();
        if (slide.root().flag("showMasterSp", true))
            append(reader.furniture, layout.takeFurniture());

        // The property is often left over from a template, so the title that people see comes first.
        if (index == 0)
            builder.document().title = reader.title.empty() ? package.declaredTitle() : reader.title;
        builder.startPage();
        builder.heading(1, reader.title);
        write(builder, content, work);
        write(builder, notesOf(slide, package), work);
        write(builder, commentsOf(slide, authors, package), work);
        write(builder, reader.furniture, work);
    }
    return package.finish(builder);
}

} // namespace

Format pptxFormat() {
    return {"pptx", "PowerPoint", {".pptx", ".pptm", ".ppsx", ".ppsm", ".potx", ".potm"}, isPowerPoint, readPptx};
}

} // namespace chunkscope::office
