#include "core/corpus/generations/generation_writer.h"

#include "core/corpus/generations/previous_generation.h"
#include "core/corpus/generations/storage.h"

namespace chunkscope::batch {

namespace fs = std::filesystem;

GenerationWriter::GenerationWriter(const fs::path& generation, std::vector<std::string_view> docIds,
                                   const Recipe& recipe, const std::string& tokenizerFingerprint)
    : generation_(generation), docIds_(std::move(docIds)), repeats_(recipe.dedupe),
      manifest_(generation / manifestFile, recipe, tokenizerFingerprint), chunks_(generation / chunksFile),
      unmerged_(generation / unmergedFile), index_(generation / indexFile) {}

BatchEntry GenerationWriter::add(Outcome outcome) {
    const std::string docId(docIds_.at(totals_.documents));
    Product& product = outcome.product;
    Product::Place& place = product.place;
    const std::string records = place.size > 0 ? readSlice(outcome.records, place.offset, place.size) : "";
    if (place.size > 0 && checksumOf(records) != place.checksum)
        throw Error(ErrorCode::Io, "The file changed while the batch ran.", "Run the batch again.",
                    outcome.records.string());
    if (std::error_code ignored; outcome.spooled)
        fs::remove(outcome.records, ignored);

    const CorpusRepeats::Merged merged = repeats_.merge(records, product.prints);
    const std::string& written = merged.records ? *merged.records : records;
    chunks_.write(written);
    place.unmerged = merged.records.has_value();
    place.offset = place.unmerged ? unmergedSize_ : chunksSize_;
    chunksSize_ += written.size();
    if (place.unmerged) {
        unmerged_.write(records);
        unmergedSize_ += records.size();
    }
    index_.write(indexLine(docId, product.status == Status::Failed ? nullptr : &product));

    DocumentCounts counts{merged.chunks, merged.tokens, merged.dropped + product.dropped};
    for (const auto& [document, chunks] : merged.repeats)
        counts.repeats[std::string(docIds_[document])] = chunks;
    totals_.withProblems += manifest_.add(docId, outcome, counts) ? 1 : 0;
    count(outcome, counts);
    return {docId, outcome.status, outcome.reason, counts.chunks, outcome.reused, outcome.kept, outcome.warnings};
}

void GenerationWriter::count(const Outcome& outcome, const DocumentCounts& counts) {
    ++totals_.documents;
    totals_.ready += outcome.status == Status::Ready ? 1 : 0;
    totals_.empty += outcome.status == Status::Empty ? 1 : 0;
    totals_.failed += outcome.status == Status::Failed ? 1 : 0;
    totals_.unsupported += outcome.status == Status::Unsupported ? 1 : 0;
    totals_.reused += outcome.reused ? 1 : 0;
    totals_.kept += outcome.kept ? 1 : 0;
    totals_.chunks += counts.chunks;
    totals_.tokens += counts.tokens;
    totals_.dropped += counts.dropped;
    totals_.excluded += outcome.product.excluded;
    totals_.maskingChanged = totals_.maskingChanged || outcome.maskingChanged;
    for (const auto& [docId, chunks] : counts.repeats)
        totals_.duplicates += chunks;
}

BatchTotals GenerationWriter::finishRecords() {
    for (AtomicFile* file : {&chunks_, &unmerged_, &index_})
        file->commit();
    return totals_;
}

void GenerationWriter::finish(const BatchTotals& totals) {
    manifest_.commit(totals);
    std::error_code ignored;
    fs::remove_all(generation_ / spoolFolder, ignored);
}

} // namespace chunkscope::batch
