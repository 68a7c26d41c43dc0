#include "core/read/office/package.h"

#include "core/base/utf8.h"
#include "core/read/office/other_containers.h"

#include <algorithm>
#include <array>

namespace chunkscope::office {

namespace {

/// Enough for any package's lists of types and relationships, which are all that recognising it reads.
constexpr std::size_t mibToRecognize = 16;
/// Far longer than the folder of any real part. Each relationship's target repeats the folder.
constexpr std::size_t longestFolder = 1024;

constexpr std::array<std::string_view, 7> defaultTitles{"PowerPoint Presentation",
                                                        "PowerPoint-Präsentation",
                                                        "Présentation PowerPoint",
                                                        "Presentación de PowerPoint",
                                                        "Slide 1",
                                                        "Word Document",
                                                        "Untitled"};

struct KindSigns {
    PackageKind kind;
    std::string_view type;      ///< in the main part's content type
    std::string_view macroType; ///< in that of the variants with macros
    std::string_view usualName;
    std::string_view description;
};

constexpr std::array<KindSigns, 4> kinds{{
    {PackageKind::Word, "wordprocessingml", "ms-word", "word/document.xml", "a Word document (docx)"},
    {PackageKind::PowerPoint, "presentationml", "ms-powerpoint", "ppt/presentation.xml", "a presentation (pptx)"},
    {PackageKind::BinaryExcel, "sheet.binary", "sheet.binary", "xl/workbook.bin", "a binary Excel workbook (.xlsb)"},
    {PackageKind::Excel, "spreadsheetml", "ms-excel", "xl/workbook.xml", "an Excel workbook (xlsx)"},
}};

std::string descriptionOf(PackageKind kind) {
    for (const KindSigns& signs : kinds)
        if (signs.kind == kind)
            return std::string(signs.description);
    return "a ZIP archive of other files";
}

std::string resolved(std::string_view folder, std::string_view target) {
    const std::string path = target.starts_with('/') ? std::string(target) : std::string(folder).append(target);
    std::string name;
    for (std::size_t start = 0, end = 0; start < path.size(); start = end + 1) {
        end = std::min(path.find_first_of("/\\", start), path.size());
        const std::string_view step = std::string_view(path).substr(start, end - start);
        if (step == "..")
            name.erase(name.empty() ? 0 : name.rfind('/'));
        else if (!step.empty() && step != ".")
            name.append("/").append(step);
    }
    return name.empty() ? name : name.substr(1);
}

std::string_view withoutOtherContainers(std::string_view bytes) {
    if (const std::optional<Error> refusal = refusalOfAllButZip(bytes))
        throw Error(*refusal);
    return bytes;
}

} // namespace

std::string Part::target(std::string_view type) const {
    const auto found = targetsOfType.lower_bound(type);
    return found != targetsOfType.end() && found->first == type ? found->second : "";
}

std::string Part::targetWithId(std::string_view id) const {
    const auto found = targetOfId.find(id);
    return found != targetOfId.end() ? found->second : "";
}

Package::Package(std::string_view bytes, const ReadOptions& options, const Work& work)
    : archive_(bytes, options.maxUnpackedMib, work), options_(options), work_(work) {
    readRelationships("", top_);
}

Package::Package(std::string_view bytes, PackageKind expected, const ReadOptions& options, const Work& work)
    : Package(withoutOtherContainers(bytes), options, work) {
    const PackageKind kind = findMainPart();
    if (kind == PackageKind::BinaryExcel)
        throw Error(ErrorCode::Unsupported, "This is " + descriptionOf(kind) + ", which is not read.",
                    "Open it in Excel or LibreOffice and save it as .xlsx.");
    if (kind != expected)
        throw Error(ErrorCode::Unsupported, "This is " + descriptionOf(kind) + ", not " + descriptionOf(expected) + ".",
                    kind == PackageKind::Other ? "Unpack it, and open the documents that it holds."
                                               : "Leave --as out, or name that format.");
    if (!archive_.contains(mainName_))
        throw damaged("Its main part " + containers::shownPartName(mainName_) + " is missing.");
}

PackageKind Package::kindOf(std::string_view bytes) {
    if (!bytes.starts_with("PK\3\4"))
        return PackageKind::Other;
    try {
        return Package(bytes, {.maxUnpackedMib = mibToRecognize}, {}).findMainPart();
    } catch (const Error&) {
        // What is left of a damaged archive still names its parts, and that format's reader says what is wrong.
        for (const KindSigns& signs : kinds)
            if (bytes.find(signs.usualName) != std::string_view::npos)
                return signs.kind;
        return PackageKind::Other;
    }
}

PackageKind Package::findMainPart() {
    mainName_ = top_.target("officeDocument");
    const std::string name = asciiLower(mainName_);
    const XmlDocument types = parse("[Content_Types].xml");
    std::string_view type;
    for (const Xml entry : types.root()) {
        const bool byEnding = entry.is("Default") && name.ends_with("." + asciiLower(entry.attribute("Extension")));
        if ((byEnding && type.empty()) || asciiLower(entry.attribute("PartName")) == "/" + name)
            type = entry.attribute("ContentType");
    }
    for (const KindSigns& signs : kinds)
        if (type.find(signs.type) != std::string_view::npos || type.find(signs.macroType) != std::string_view::npos)
            return signs.kind;
    for (const KindSigns& signs : kinds) {
        if (name.empty() ? archive_.contains(signs.usualName) : name == signs.usualName) {
            mainName_ = signs.usualName;
            return signs.kind;
        }
    }
    return PackageKind::Other;
}

XmlDocument Package::parse(const std::string& name) {
    return archive_.contains(name) ? XmlDocument(archive_.read(name), name, options_.maxNesting) : XmlDocument();
}

void Package::readRelationships(const std::string& name, Part& part) {
    const std::string folder = name.substr(0, name.rfind('/') + 1);
    if (folder.size() > longestFolder)
        throw damaged("The name of its part " + containers::shownPartName(name) + " is too long.");
    const XmlDocument list = parse(folder + "_rels/" + name.substr(folder.size()) + ".rels");
    for (const Xml relationship : list.root()) {
        if (relationship.attribute("TargetMode") == "External")
            continue;
        const std::string_view type = relationship.attribute("Type");
        const std::string target = resolved(folder, relationship.attribute("Target"));
        part.targetOfId.emplace(relationship.attribute("Id"), target);
        part.targetsOfType.emplace(type.substr(type.rfind('/') + 1), target);
    }
}

Part Package::load(const std::string& name) {
    Part part;
    if (name.empty())
        return part;
    part.xml = parse(name);
    if (part.root())
        readRelationships(name, part);
    else
        omit(Omission::MissingPart);
    return part;
}

Part Package::loadById(const Part& from, std::string_view id) {
    const auto found = from.targetOfId.find(id);
    if (found != from.targetOfId.end())
        return load(found->second);
    omit(Omission::MissingPart);
    return {};
}

Part Package::loadList(const std::string& name, std::string_view list, std::string_view item,
                       const std::function<void(Xml)>& visit, const Work& work) {
    if (!archive_.contains(name))
        return load(name);
    containers::XmlListReader reader(name, options_.maxNesting, list, item, visit);
    archive_.readInPieces(name, [&](std::string_view piece, double done) {
        reader.add(piece);
        work.report("Reading a list", done);
    });
    Part part{reader.finish()};
    readRelationships(name, part);
    return part;
}

std::string Package::bytesOf(const std::string& name) {
    return archive_.contains(name) ? archive_.read(name) : "";
}

std::string Package::declaredTitle() {
    const std::string title = collapsed(parse(top_.target("core-properties")).root()["title"].text());
    return std::find(defaultTitles.begin(), defaultTitles.end(), title) == defaultTitles.end() ? title : "";
}

Document Package::finish(DocumentBuilder& builder) const {
    Document document = builder.finish();
    omissions_.addWarningsTo(document.warnings);
    return document;
}

} // namespace chunkscope::office
