#include "core/read/office/other_containers.h"

namespace chunkscope::office {

namespace {

constexpr std::string_view compoundFileMark = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
constexpr std::size_t directoryEntrySize = 128;

Error saveAs(const std::string& what, const std::string& ending) {
    return {ErrorCode::Unsupported, "This is " + what + ", which is not read.",
            "Open it in Office or LibreOffice and save it as " + ending + "."};
}

/// The name in a compound file's directory entry ([MS-CFB] 2.6.1): UTF-16, with its size in bytes at offset 64.
std::string streamName(std::string_view entry) {
    std::string name;
    for (std::size_t at = 0; at < 64 && entry[at] != '\0' && entry[at + 1] == '\0'; at += 2)
        name += entry[at];
    return static_cast<unsigned char>(entry[64]) == 2 * name.size() + 2 ? name : "";
}

std::optional<Error> refusalOfCompoundFile(std::string_view bytes) {
    // Entries are aligned, and a file's own streams are listed before those of the objects that it embeds.
    for (std::size_t at = 512; at + directoryEntrySize <= bytes.size(); at += directoryEntrySize) {
        const std::string name = streamName(bytes.substr(at, directoryEntrySize));
        if (name == "EncryptedPackage" || name == "EncryptionInfo")
            return Error(ErrorCode::Unsupported, "This Office file is encrypted, and only PDF files can be decrypted.",
                         "Open it in Office or LibreOffice and save a copy without the password or protection.");
        if (name == "WordDocument")
            return saveAs("a legacy Word 97–2003 file (.doc)", ".docx");
        if (name == "Workbook" || name == "Book")
            return saveAs("a legacy Excel 97–2003 file (.xls)", ".xlsx");
        if (name == "PowerPoint Document")
            return saveAs("a legacy PowerPoint 97–2003 file (.ppt)", ".pptx");
        if (name.starts_with("__substg")) // an Outlook message
            break;
    }
    return std::nullopt;
}

std::optional<Error> refusalOfOpenDocument(std::string_view kind) {
    if (kind.empty() || kind.starts_with("text"))
        return std::nullopt;
    if (kind.starts_with("spreadsheet"))
        return saveAs("an OpenDocument spreadsheet (.ods)", ".xlsx");
    if (kind.starts_with("presentation"))
        return saveAs("an OpenDocument presentation (.odp)", ".pptx");
    return saveAs("an OpenDocument file", "PDF");
}

} // namespace

std::string_view openDocumentKind(std::string_view bytes) {
    // The media type stands, not compressed, at the start of the archive.
    constexpr std::string_view family = "application/vnd.oasis.opendocument.";
    const std::string_view head = bytes.substr(0, 160);
    const std::size_t at = head.find(family);
    if (!head.starts_with("PK\3\4") || at == std::string_view::npos || head.find("mimetype") != 30)
        return {};
    return head.substr(at + family.size());
}

std::optional<Error> refusalOfOtherContainer(std::string_view bytes) {
    if (bytes.starts_with(compoundFileMark))
        return refusalOfCompoundFile(bytes);
    return refusalOfOpenDocument(openDocumentKind(bytes));
}

std::optional<Error> refusalOfAllButZip(std::string_view bytes) {
    std::optional<Error> refusal = refusalOfOtherContainer(bytes);
    if (!refusal && bytes.starts_with(compoundFileMark))
        return saveAs("a legacy or encrypted Office file", ".docx, .xlsx or .pptx without a password");
    return refusal;
}

} // namespace chunkscope::office
