#include "core/read/pdf/pdf_formats.h"

#include "core/read/formats.h"
#include "core/read/pdf/paged_reader.h"

namespace chunkscope {

namespace {

template <pdf::FileKind Kind>
Document read(const Source& source, const ReadOptions& options, const Work& work) {
    return pdf::readPaged(source.bytes, Kind, options, work);
}

} // namespace

void addPdfFormats() {
    addFormat({"pdf", "PDF", {".pdf"}, pdf::isPdf, read<pdf::FileKind::Pdf>});
    addFormat({"image",
               "Scanned image",
               {".png", ".jpg", ".jpeg", ".tif", ".tiff"},
               pdf::isImage,
               read<pdf::FileKind::Image>});
}

} // namespace chunkscope
