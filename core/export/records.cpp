#include "core/export/records.h"

#include "core/base/sha256.h"
#include "core/base/timestamp.h"
#include "core/base/utf8.h"
#include "core/chunk/strategies.h"
#include "core/export/chunk_ids.h"
#include "core/export/fields.h"
#include "core/export/json_lines.h"
#include "core/recipe/options.h"
#include "core/review/reviewed.h"
#include "core/text/language.h"

#include <algorithm>

namespace chunkscope {

Records::Records(Result result, RecordOptions options, const Work& work)
    : result_(std::move(result)), options_(std::move(options)) {
    checkRecordFields(options_.fields);
    if (wants("findings") || result_.recipe.dedupe.mode != Dedupe::Off)
        result_ = inspected(result_, work);

    const ChunkOptions& chunk = result_.recipe.chunk;
    common_.docId = validUtf8(options_.docId.empty() ? result_.source->name : options_.docId);
    common_.unit = describe(chunk.unit).name;
    common_.maxSize = chunk.size;
    common_.overlap = chunk.overlap.of(chunk.size);
    common_.tokenizer = validUtf8(result_.recipe.embedder.tokenizer);
    common_.policy = policyOf(chunk);
    common_.source = result_.source->name;
    common_.docTitle = result_.document().title;
    common_.ingestedAt = timestamp();
    for (const auto& [key, value] : options_.metadata)
        common_.metadata[validUtf8(key)] = validUtf8(value);
    if (wants("id") || wants("raw_sha256") || wants("text_sha256")) {
        common_.rawSha256 = sha256(result_.source->bytes);
        common_.textSha256 = result_.text() == result_.source->bytes ? common_.rawSha256 : sha256(result_.text());
        settings_ = settingsHash(result_);
    }
    if (wants("source_start") || wants("source_end"))
        extractedChars_ = charRuler(result_.extracted->text);
}

bool Records::wants(std::string_view field) const {
    const auto& fields = options_.fields;
    return fields.empty() || std::find(fields.begin(), fields.end(), field) != fields.end();
}

Record Records::at(std::size_t index) const {
    const Chunk& chunk = result_.chunks().at(index);
    const Span span = chunk.span;
    const MeasuredText& measured = *result_.measured;
    const ChunkFacts& facts = result_.analysis->chunks[index];

    Record record = common_;
    record.index = index;
    record.text = span.of(result_.text());
    record.context = result_.set->contextOf(chunk);
    record.charStart = measured.chars.position(span.start);
    record.charEnd = measured.chars.position(span.end);
    record.wordEnd = measured.words.position(span.end);
    record.wordStart = record.wordEnd - measured.words.length(span);
    record.size = chunk.size;
    record.shared = chunk.shared;
    record.tokenCount = facts.tokens;
    record.section = measured.outline.sectionOf(span);
    record.page = pageAt(result_.document(), span.start);
    record.pageEnd = pageAt(result_.document(), span.end - 1);
    record.contentType = measured.outline.contentTypeOf(span);
    for (const Finding finding : facts.findings.list())
        record.findings.emplace_back(describe(finding).name);
    if (chunk.manual)
        record.policy = "manual-v1";

    if (wants("id"))
        record.id = chunkId(record, settings_);
    if (wants("content_sha256"))
        record.contentSha256 = sha256(record.context + record.text);
    if (wants("review"))
        record.review = recordVerdicts(result_, index);
    if (wants("language"))
        record.language = detectLanguage(record.text);
    if (extractedChars_) {
        const Span source = result_.cleaned->map.toSource(span);
        record.sourceStart = extractedChars_->position(source.start);
        record.sourceEnd = extractedChars_->position(source.end);
    }
    return record;
}

std::size_t writeJsonLines(const Result& result, const RecordOptions& options,
                           const std::function<void(std::string_view)>& write, const Work& work) {
    const Records records(result, options, work);
    const std::vector<std::string>& fields = options.fields.empty() ? recordFields() : options.fields;
    std::size_t written = 0;
    for (std::size_t i = 0; i < records.size(); ++i) {
        work.report("Exporting", static_cast<double>(i) / static_cast<double>(records.size()));
        if (records.result().isDropped(i) || result.isExcluded(i))
            continue;
        write(jsonLine(records.at(i), fields));
        ++written;
    }
    return written;
}

} // namespace chunkscope
