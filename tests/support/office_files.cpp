#include "tests/support/office_files.h"

#include "core/platform/files.h"
#include "tests/support/places.h"

#include <zip.h>

#include <algorithm>
#include <stdexcept>

namespace chunkscope::test {

std::string zipped(const std::map<std::string, std::string>& files) {
    const Scratch scratch;
    const std::filesystem::path file = scratch.path() / "archive.zip";
    zip_t* archive = zip_open(file.c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : files)
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    if (zip_close(archive) != 0)
        throw std::runtime_error("The archive could not be written.");
    return readFile(file);
}

std::string officeXml(std::string_view name, std::string_view content) {
    static const std::map<std::string, std::string> namespaces{
        {"w", "openxmlformats.org/wordprocessingml/2006/main"},
        {"p", "openxmlformats.org/presentationml/2006/main"},
        {"a", "openxmlformats.org/drawingml/2006/main"},
        {"c", "openxmlformats.org/drawingml/2006/chart"},
        {"m", "openxmlformats.org/officeDocument/2006/math"},
        {"r", "openxmlformats.org/officeDocument/2006/relationships"},
        {"mc", "openxmlformats.org/markup-compatibility/2006"},
        {"wps", "microsoft.com/office/word/2010/wordprocessingShape"},
        {"w16se", "microsoft.com/office/word/2015/wordml/symex"},
    };
    std::string xml = "<" + std::string(name);
    for (const auto& [prefix, address] : namespaces)
        xml.append(" xmlns:").append(prefix).append("='http://schemas.").append(address).append("'");
    return xml.append(">").append(content).append("</").append(name.substr(0, name.find(' '))).append(">");
}

OfficeFile::OfficeFile(std::string mainName, std::string_view family, std::string mainXml)
    : mainName_(std::move(mainName)) {
    files_["[Content_Types].xml"] = "<Types><Override PartName='/" + mainName_ + "' ContentType='application/vnd." +
                                    std::string(family) + ".main+xml'/></Types>";
    files_[mainName_] = std::move(mainXml);
    relate("", "officeDocument", mainName_);
}

void OfficeFile::relate(const std::string& from, std::string_view type, const std::string& name) {
    const std::size_t folder = from.rfind('/') + 1;
    relationships_[from.substr(0, folder) + "_rels/" + from.substr(folder) + ".rels"] +=
        "<Relationship Id='" + name + "' Type='http://purl.oclc.org/ooxml/officeDocument/relationships/" +
        std::string(type) + "' Target='" + (folder > 0 ? "../" : "") + name + "'/>";
}

OfficeFile& OfficeFile::add(const std::string& name, std::string_view type, std::string content,
                            const std::string& from) {
    relate(from.empty() ? mainName_ : from, type, name);
    return put(name, std::move(content));
}

OfficeFile& OfficeFile::put(const std::string& name, std::string content) {
    if (content.empty())
        files_.erase(name);
    else
        files_[name] = std::move(content);
    return *this;
}

OfficeFile& OfficeFile::setTitle(std::string_view title) {
    relate("", "metadata/core-properties", "core.xml");
    return put("core.xml", "<coreProperties><title>" + std::string(title) + "</title></coreProperties>");
}

std::string OfficeFile::bytes() const {
    std::map<std::string, std::string> all = files_;
    for (const auto& [name, list] : relationships_)
        all.emplace(name, "<Relationships>" + list + "</Relationships>");
    return zipped(all);
}

OfficeFile wordFile(std::string_view body) {
    return {"word/document.xml", "wordprocessingml",
            officeXml("w:document", "<w:body>" + std::string(body) + "</w:body>")};
}

std::size_t countHeaderRows(const Document& document) {
    const auto isHeader = [](const Block& block) {
        return block.kind == BlockKind::Row && block.level == Block::headerRow;
    };
    return static_cast<std::size_t>(std::ranges::count_if(document.blocks, isHeader)) - 1;
}

} // namespace chunkscope::test
