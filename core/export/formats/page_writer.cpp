#include "core/export/formats/format_writer.h"
#include "core/export/page/page_contents.h"

namespace chunkscope {

namespace {

void writeReviewPage(const DocumentExport& document) {
    ReviewPage page = pageOf(document.records, document.chosen, document.docId, document.work);
    page.summary.notices = document.notices;
    page.summary.message = document.options.message;
    page.linksToIndex = document.sharesFolder;
    if (document.options.pictures)
        for (const std::string& trouble :
             addPictures(page, document.records.result(), document.options, document.work)) {
            page.summary.notices.push_back(trouble);
            document.warnings.push_back(trouble);
        }
    document.entry = indexEntryOf(page);
    if (document.sharesFile)
        document.entry.markup = reviewDocumentHtml(page);
    else
        document.write(reviewPageHtml(page));
}

} // namespace

FormatWriter describeHtmlFormat() {
    return {.write = writeReviewPage, .writesPages = true};
}

} // namespace chunkscope
