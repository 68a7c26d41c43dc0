#include "core/read/foreign_files.h"

#include <algorithm>
#include <array>
#include <string>

namespace chunkscope {

namespace {

using namespace std::string_view_literals;

struct Kind {
    std::string_view what;
    std::string_view remedy;
};

constexpr std::string_view unpack = "Unpack it, and open the files or their folder.";
constexpr std::string_view transcribe = "Open a transcript of it instead.";
constexpr std::string_view convertImage = "To read the text in it, save it as PNG, JPEG or TIFF.";
constexpr std::string_view useFullBuild =
    "Use a build with MuPDF (CHUNKSCOPE_WITH_MUPDF), or save the text as a text file.";

constexpr Kind zip{"a ZIP archive, not a document", unpack};
constexpr Kind archive{"an archive or a compressed file, not a document", unpack};
constexpr Kind program{"a program or a compiled library, not a document",
                       "Open its source code or its manual instead."};
constexpr Kind audio{"a sound recording, which has no text", transcribe};
constexpr Kind media{"a video or a sound recording, which has no text", transcribe};
constexpr Kind image{"an image in a format that is not read", convertImage};
constexpr Kind font{"a font, not a document", "Open a document instead."};
constexpr Kind data{"a database or a binary table, not a document", "Export its tables as CSV."};
constexpr Kind rtf{"a Rich Text Format (RTF) document, which is not read",
                   "Save it as DOCX or PDF in a word processor."};
constexpr Kind print{"a PostScript or DjVu document, which is not read", "Convert it to PDF."};
constexpr Kind kindle{"a Kindle book, which is not read", "Convert it to EPUB or PDF."};
constexpr Kind help{"a compiled help file (CHM), which is not read", "Unpack it, and open its HTML pages."};
constexpr Kind outlook{"an Outlook mailbox, which is not read", "Export its messages as EML or MBOX."};
constexpr Kind iwork{"an Apple iWork document, which is not read", "Export it as DOCX, XLSX, PPTX or PDF."};
constexpr Kind pdf{"a PDF, and this build lacks the reader for PDF", useFullBuild};
constexpr Kind scan{"an image, and this build lacks the reader for scanned images", useFullBuild};

struct Signature {
    std::string_view bytes;
    const Kind* kind;
    std::size_t offset = 0;
};

/// These are refused even where all the rest is printable.
constexpr std::array printableSignatures{Signature{"%PDF-", &pdf}, Signature{"{\\rtf", &rtf},
                                         Signature{"%!PS", &print}};

/// Text could start with some of these too, so they count only in a binary file.
constexpr auto binarySignatures = std::to_array<Signature>({
    {"\x89PNG", &scan},
    {"\xFF\xD8\xFF", &scan},
    {"II*\0"sv, &scan},
    {"MM\0*"sv, &scan},
    {"PK\3\4", &zip},
    {"PK\5\6", &zip},
    {"\x1F\x8B", &archive},
    {"BZh", &archive},
    {"\xFD"
     "7zXZ",
     &archive},
    {"\x28\xB5\x2F\xFD", &archive},
    {"7z\xBC\xAF", &archive},
    {"Rar!", &archive},
    {"!<arch>", &archive},
    {"MSCF", &archive},
    {"ustar", &archive, 257},
    {"\177ELF", &program},
    {"MZ", &program},
    {"\xCF\xFA\xED\xFE", &program},
    {"\xCA\xFE\xBA\xBE", &program},
    {"\0asm"sv, &program},
    {"ID3", &audio},
    {"\xFF\xFB", &audio},
    {"fLaC", &audio},
    {"WAVE", &audio, 8},
    {"GIF8", &image},
    {"WEBP", &image, 8},
    {"ftypheic", &image, 4},
    {"ftypavif", &image, 4},
    {"8BPS", &image},
    {"BM", &image},
    {"OggS", &media},
    {"ftyp", &media, 4},
    {"AVI ", &media, 8},
    {"\x1A\x45\xDF\xA3", &media},
    {"wOFF", &font},
    {"wOF2", &font},
    {"OTTO", &font},
    {"\0\1\0\0\0"sv, &font},
    {"SQLite format 3", &data},
    {"PAR1", &data},
    {"AT&TFORM", &print},
    {"BOOKMOBI", &kindle, 60},
    {"ITSF", &help},
    {"!BDN", &outlook},
});

constexpr auto endings = std::to_array<std::pair<std::string_view, const Kind*>>({
    {".pdf", &pdf},
    {".png", &scan},
    {".jpg", &scan},
    {".jpeg", &scan},
    {".tif", &scan},
    {".tiff", &scan},
    {".svg", &image},
    {".pages", &iwork},
    {".numbers", &iwork},
});

constexpr std::size_t sampleBytes = 4096;
/// Text has fewer than one control character in this many bytes; random bytes have one in ten.
constexpr std::size_t bytesPerControl = 32;

Error refusal(const Kind& kind) {
    return {ErrorCode::Unsupported, "This is " + std::string(kind.what) + ".", std::string(kind.remedy)};
}

} // namespace

bool looksBinary(std::string_view bytes) {
    bytes = bytes.substr(0, sampleBytes);
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") || bytes.starts_with("\0\0\xFE\xFF"sv))
        return false;
    std::array<std::size_t, 2> nuls{};
    std::size_t controls = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const auto byte = static_cast<unsigned char>(bytes[i]);
        nuls[i % 2] += byte == 0 ? 1 : 0;
        controls += byte != 0 && byte < ' ' && "\b\t\n\v\f\r\x1B"sv.find(bytes[i]) == std::string_view::npos ? 1 : 0;
    }
    const bool wideText = std::min(nuls[0], nuls[1]) == 0 && 4 * std::max(nuls[0], nuls[1]) > bytes.size();
    return controls * bytesPerControl > bytes.size() || (nuls[0] + nuls[1] > 0 && !wideText);
}

std::optional<Error> refusalByContent(std::string_view bytes) {
    const auto matches = [&](const Signature& signature) {
        return signature.offset < bytes.size() && bytes.substr(signature.offset).starts_with(signature.bytes);
    };
    for (const Signature& signature : printableSignatures)
        if (matches(signature))
            return refusal(*signature.kind);
    for (const Signature& signature : binarySignatures)
        if (matches(signature) && looksBinary(bytes))
            return refusal(*signature.kind);
    return std::nullopt;
}

std::optional<Error> refusalByEnding(std::string_view ending) {
    for (const auto& [known, kind] : endings)
        if (known == ending)
            return refusal(*kind);
    return std::nullopt;
}

Error unknownBinaryError() {
    return {ErrorCode::Unsupported, "This is a binary file of an unknown kind.",
            "Save it as PDF, DOCX, HTML or text in the program that made it. If it is text, name its encoding with "
            "--encoding."};
}

} // namespace chunkscope
