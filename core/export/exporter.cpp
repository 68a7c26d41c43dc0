#include "core/export/exporter.h"

#include "core/base/utf8.h"
#include "core/export/formats/format_writer.h"
#include "core/review/reviewed.h"

#include <random>
#include <utility>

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
    if (scope != Scope::Document && recipe.dedupe.mode != Dedupe::Off)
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
    IndexEntry entry{docId};
    writerOf(options_.format)
        .write({records, chosen, docId, options_, fields, noticesOf(result, own, options_),
                std::exchange(isFirst_, false), scope_ == Scope::CorpusInOneFile, scope_ == Scope::FolderOfPages, sink,
                work, own.warnings, entry});

    summary_.written += own.written;
    summary_.excluded += own.excluded;
    summary_.duplicates += own.duplicates;
    summary_.unsampled += own.unsampled;
    for (const std::string& warning : own.warnings)
        summary_.warnings.push_back(std::string(docId).append(": ").append(warning));
    return entry;
}

} // namespace chunkscope
