#include "core/export/corpus_export.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/export/exporter.h"
#include "core/export/formats/format_writer.h"
#include "core/export/page/page_folder.h"

namespace chunkscope {

namespace {

bool wantsFolderOfPages(const std::filesystem::path& target, const ExportOptions& options) {
    std::error_code ignored;
    return writerOf(options.format).writesPages &&
           (is_directory(target, ignored) || (exportFormatOf(target) != options.format && !is_other(target, ignored)));
}

} // namespace

struct CorpusExport::Parts {
    Parts(const std::string& title, const Recipe& recipe, const ExportOptions& options, Exporter::Scope scope)
        : exporter(options, recipe, scope), hasIndex(writerOf(options.format).writesPages),
          index{.name = validUtf8(title), .recipe = recipe, .message = options.message} {
        validate(options, {}, recipe);
    }

    Exporter exporter;
    ByteSink write;
    std::optional<AtomicFile> file;
    std::optional<PageFolder> folder;
    bool hasIndex;
    PageSummary index;
    std::vector<IndexEntry> entries;
};

CorpusExport::CorpusExport(const std::filesystem::path& target, const std::string& title, const Recipe& recipe,
                           const ExportOptions& options) {
    const bool isFolder = wantsFolderOfPages(target, options);
    parts_ = std::make_unique<Parts>(title, recipe, options,
                                     isFolder ? Exporter::Scope::FolderOfPages : Exporter::Scope::CorpusInOneFile);
    if (isFolder)
        parts_->folder.emplace(target);
    else
        parts_->write = [&file = parts_->file.emplace(target)](std::string_view bytes) { file.write(bytes); };
}

CorpusExport::CorpusExport(ByteSink write, const std::string& title, const Recipe& recipe, const ExportOptions& options)
    : parts_(std::make_unique<Parts>(title, recipe, options, Exporter::Scope::CorpusInOneFile)) {
    parts_->write = std::move(write);
}

CorpusExport::~CorpusExport() = default;

void CorpusExport::add(const Result& result, const RecordOptions& records, const Work& work) {
    if (const std::optional<std::string> reason = result.emptyReason()) {
        addFailed(records.docId, *reason);
        return;
    }
    if (!parts_->hasIndex) {
        parts_->exporter.write(result, records, parts_->write, work);
        return;
    }
    const Result whole = inspected(result, work);
    std::string page;
    IndexEntry entry = parts_->exporter.write(whole, records, [&](std::string_view bytes) { page += bytes; }, work);
    if (parts_->folder)
        entry.link = parts_->folder->add(entry.docId, page);
    parts_->entries.push_back(std::move(entry));
    parts_->index.statistics += whole.analysis->statistics;
}

void CorpusExport::addFailed(const std::string& docId, const std::string& reason) {
    parts_->entries.push_back({.docId = validUtf8(docId), .remark = validUtf8(reason)});
}

ExportSummary CorpusExport::finish() {
    const ExportSummary& summary = parts_->exporter.summary();
    if (parts_->hasIndex) {
        PageSummary& index = parts_->index;
        if (const auto without = std::ranges::count(parts_->entries, "", &IndexEntry::key); without > 0)
            index.notices.push_back(counted(without, "document") + " gave no chunks. The table says why.");
        if (summary.excluded > 0)
            index.notices.push_back("Left out " + counted(summary.excluded, "excluded chunk") + ".");
        const ExportSummary totals{summary.written, 0, summary.duplicates, summary.unsampled};
        std::ranges::copy(totals.remarks(), std::back_inserter(index.notices));
        const std::string page = reviewIndexHtml(index, parts_->entries);
        if (parts_->folder)
            parts_->folder->commit(page);
        else
            parts_->write(page);
    }
    if (parts_->file)
        parts_->file->commit();
    return summary;
}

} // namespace chunkscope
