#include "core/read/pdf/page/file_kind.h"

#include "core/base/utf8.h"

namespace chunkscope::pdf {

using namespace std::string_view_literals;

bool isPdf(std::string_view bytes) {
    if (bytes.starts_with("%PDF-"))
        return true;
    // Viewers allow a kilobyte of junk before the mark. A text that only speaks of the mark lacks the ending.
    constexpr std::size_t slack = 1024;
    return bytes.substr(0, slack).find("%PDF-") != std::string_view::npos &&
           trimmed(validUtf8(bytes.substr(bytes.size() - std::min(bytes.size(), slack)))).ends_with("%%EOF");
}

const char* imageType(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG\r\n\x1A\n"))
        return "image/png";
    if (bytes.starts_with("\xFF\xD8\xFF"))
        return "image/jpeg";
    if (bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv))
        return "image/tiff";
    return nullptr;
}

bool isImage(std::string_view bytes) {
    return imageType(bytes) != nullptr;
}

FileKind kindOf(const Source& source, const ReadOptions& options) {
    const bool image = options.format.empty() ? isImage(source.bytes) : options.format == "image";
    return image ? FileKind::Image : FileKind::Pdf;
}

} // namespace chunkscope::pdf
