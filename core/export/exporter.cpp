#include "core/export/exporter.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/export/formats/markdown_writer.h"
#include "core/export/json_lines.h"
#include "core/export/page/page_contents.h"
#include "core/review/reviewed.h"

#include <random>

namespace chunkscope {

namespace {

/// Knuth's selection sampling. The standard's distributions differ between libraries; its engines do not.
std::vector<std::size_t> drawn(const std::vector<std::size_t>& all, std::size_t wanted, std::uint64_t seed) {
    std::seed_seq seeds{seed, seed >> 32U, std::uint64_t{all.size()}};
    std::mt19937_64 random(seeds);
    std::vector<std::size_t> sample;
    for (std::size_t seen = 0; seen < all.size(); ++seen)
        if (random() % (all.size() - seen) < wanted - sample.size())
            sample.push_back(all[seen]);
    return sample;
}

/// What a person who reads only the export should know of it.
std::vector<std::string> noticesOf(const Result& result, const ExportSummary& own, const ExportOptions& options) {
    std::vector<std::string> notices = result.document().warnings;
    for (std::string& remark : own.remarks())
        notices.push_back(std::move(remark));
    if (own.unsampled > 0)
        notices.back() += " Its seed is " + std::to_string(options.seed) + ".";
    return notices;
}

} // namespace

Exporter::Exporter(ExportOptions options, const Recipe& recipe, Scope scope)
    : options_(std::move(options)), scope_(scope) {
    if (scope == Scope::Corpus && recipe.dedupe.mode != Dedupe::Off)
        duplicates_.emplace(recipe.dedupe.threshold);
}

std::vector<std::size_t> Exporter::choose(const Result& result, ExportSummary& own, const Work& work) {
    const auto isDuplicate = [&](std::size_t chunk) {
        if (!duplicates_)
            return result.isDropped(chunk);
        const std::optional<Twin> twin = duplicates_->add(result.chunks()[chunk].span.of(result.text()));
        return twin && twin->droppedBy(result.recipe.dedupe.mode);
    };
    std::vector<std::size_t> chosen;
    for (std::size_t chunk = 0; chunk < result.chunks().size(); ++chunk) {
        work.throwIfStopped();
        const bool duplicate = isDuplicate(chunk);
        if (result.isExcluded(chunk))
            ++own.excluded;
        else if (duplicate)
            ++own.duplicates;
        else
            chosen.push_back(chunk);
    }
    if (options_.sample > 0 && chosen.size() > options_.sample) {
        own.unsampled = chosen.size() - options_.sample;
        chosen = drawn(chosen, options_.sample, options_.seed);
    }
    own.written = chosen.size();
    return chosen;
}

IndexEntry Exporter::write(const Result& given, RecordOptions recordOptions, const ByteSink& sink, const Work& work) {
    validate(options_, recordOptions, given.recipe);
    const std::vector<std::string> fields = recordOptions.fields;
    const std::string docId = validUtf8(recordOptions.docId.empty() ? given.source->name : recordOptions.docId);
    const Records records(given, std::move(recordOptions), work);
    const Result& result = records.result();
    ExportSummary own{.warnings = reviewWarnings(result)};
    const std::vector<std::size_t> chosen = choose(result, own, work);
    const auto forEachRecord = [&](const auto& writeRecord) {
        for (std::size_t done = 0; done < chosen.size(); ++done) {
            work.report("Exporting", static_cast<double>(done) / static_cast<double>(chosen.size()));
            sink(writeRecord(records.at(chosen[done])));
        }
    };

    IndexEntry entry{docId};
    switch (options_.format) {
    case ExportFormat::JsonLines:
        forEachRecord([&](const Record& record) { return jsonLine(record, fields.empty() ? recordFields() : fields); });
        break;
    case ExportFormat::Csv: {
        if (!csv_)
            sink(csv_.emplace(fields, options_.separator).header());
        const AnchorMaker anchors(result);
        const std::size_t cutBefore = csv_->cutCells();
        forEachRecord([&](const Record& r) { return csv_->row(r, placeText(anchors.ofChunk(r.index))); });
        if (const std::size_t cut = csv_->cutCells() - cutBefore; cut > 0)
            own.warnings.push_back("Shortened " + counted(cut, "cell") + " to a spreadsheet's limit of " +
                                   grouped(CsvWriter::cellLimit) + " characters. JSON Lines holds all of the text.");
        break;
    }
    case ExportFormat::Markdown:
        if (records.size() > 0)
            sink(markdownHead(records.at(0), result.recipe, noticesOf(result, own, options_)));
        forEachRecord([&](const Record& record) { return markdownChunk(record, result.recipe.chunk.unit); });
        break;
    case ExportFormat::Html: {
        ReviewPage page = pageOf(records, chosen, docId, work);
        page.summary.notices = noticesOf(result, own, options_);
        page.linksToIndex = scope_ == Scope::Corpus;
        if (options_.pictures)
            for (const std::string& trouble : addPictures(page, result, options_, work)) {
                page.summary.notices.push_back(trouble);
                own.warnings.push_back(trouble);
            }
        sink(reviewPageHtml(page));
        entry = indexEntryOf(page);
        break;
    }
    }

    summary_.written += own.written;
    summary_.excluded += own.excluded;
    summary_.duplicates += own.duplicates;
    summary_.unsampled += own.unsampled;
    for (const std::string& warning : own.warnings)
        summary_.warnings.push_back(std::string(docId).append(": ").append(warning));
    return entry;
}

} // namespace chunkscope
