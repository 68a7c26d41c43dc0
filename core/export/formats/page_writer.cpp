#include "core/export/formats/format_writer.h"
#include "core/export/page/page_contents.h"

namespace chunkscope {

namespace {

void writeReviewPage(const DocumentExport& document) {
    ReviewPage page = pageOf(document.records, document.chosen, document.docId, document.work);
    page.summary.notices = document.notices;
    page.linksToIndex = document.isOneOfMany;
    if (document.options.pictures)
        for (const std::string& trouble :
             addPictures(page, document.records.result(), document.options, document.work)) {
            page.summary.notices.push_back(trouble);
            document.warnings.push_back(trouble);
        }
    document.write(reviewPageHtml(page));
    document.entry = indexEntryOf(page);
}

} // namespace

FormatWriter describeHtmlFormat() {
    return {.write = writeReviewPage, .writesPages = true};
}

} // namespace chunkscope
