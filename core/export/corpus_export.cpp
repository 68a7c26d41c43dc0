#include "core/export/corpus_export.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/export/exporter.h"
#include "core/export/formats/format_writer.h"
#include "core/export/page/page_folder.h"

namespace chunkscope {

struct CorpusExport::Parts {
    Parts(const Recipe& recipe, ExportOptions options)
        : exporter(std::move(options), recipe, Exporter::Scope::Corpus), index{.recipe = recipe} {}

    Exporter exporter;
    ByteSink write;
    std::optional<AtomicFile> file;
    std::optional<PageFolder> folder;
    PageSummary index;
    std::vector<IndexEntry> entries;
};

CorpusExport::CorpusExport(const std::filesystem::path& target, const std::string& title, const Recipe& recipe,
                           const ExportOptions& options)
    : parts_(std::make_unique<Parts>(recipe, options)) {
    validate(options, {}, recipe);
    parts_->index.name = validUtf8(title);
    if (writerOf(options.format).writesPages)
        parts_->folder.emplace(target);
    else
        parts_->write = [&file = parts_->file.emplace(target)](std::string_view bytes) { file.write(bytes); };
}

CorpusExport::CorpusExport(ByteSink write, const Recipe& recipe, const ExportOptions& options)
    : parts_(std::make_unique<Parts>(recipe, options)) {
    if (writerOf(options.format).writesPages)
        throw Error(ErrorCode::Option, "Several documents get a review page each, and an index.",
                    "Name a folder for them with -o.");
    parts_->write = std::move(write);
}

CorpusExport::~CorpusExport() = default;

void CorpusExport::add(const Result& result, const RecordOptions& records, const Work& work) {
    if (const std::optional<std::string> reason = result.emptyReason()) {
        addFailed(records.docId, *reason);
        return;
    }
    if (!parts_->folder) {
        parts_->exporter.write(result, records, parts_->write, work);
        return;
    }
    const Result whole = inspected(result, work);
    std::string page;
    IndexEntry entry = parts_->exporter.write(whole, records, [&](std::string_view bytes) { page += bytes; }, work);
    entry.link = parts_->folder->add(entry.docId, page);
    parts_->entries.push_back(std::move(entry));
    parts_->index.statistics += whole.analysis->statistics;
}

void CorpusExport::addFailed(const std::string& docId, const std::string& reason) {
    parts_->entries.push_back({.docId = validUtf8(docId), .remark = validUtf8(reason)});
}

ExportSummary CorpusExport::finish() {
    const ExportSummary& summary = parts_->exporter.summary();
    if (parts_->file)
        parts_->file->commit();
    if (parts_->folder) {
        PageSummary& index = parts_->index;
        if (const auto without = std::ranges::count(parts_->entries, "", &IndexEntry::link); without > 0)
            index.notices.push_back(counted(without, "document") + " gave no chunks. The table says why.");
        if (summary.excluded > 0)
            index.notices.push_back("Left out " + counted(summary.excluded, "excluded chunk") + ".");
        const ExportSummary totals{summary.written, 0, summary.duplicates, summary.unsampled};
        std::ranges::copy(totals.remarks(), std::back_inserter(index.notices));
        parts_->folder->commit(reviewIndexHtml(index, parts_->entries));
    }
    return summary;
}

} // namespace chunkscope
