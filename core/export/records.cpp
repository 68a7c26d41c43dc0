#include "core/export/records.h"

#include "core/base/error.h"
#include "core/base/sha256.h"
#include "core/base/timestamp.h"
#include "core/base/utf8.h"
#include "core/chunk/strategy.h"
#include "core/export/chunk_ids.h"
#include "core/export/fields.h"
#include "core/export/json_lines.h"
#include "core/models/models.h"
#include "core/recipe/options.h"
#include "core/review/masked_values.h"
#include "core/review/reviewed.h"
#include "core/text/language.h"

#include <algorithm>

namespace chunkscope {

namespace {

constexpr const char* manualPolicy = "manual-v1";

} // namespace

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
    common_.policy = descriptorOf(chunk.strategy).policy(chunk, result_.measured->outline);
    common_.source = result_.source->name;
    common_.docTitle = result_.document().title;
    common_.ingestedAt = timestamp();
    for (const auto& [key, value] : options_.metadata)
        common_.metadata[validUtf8(key)] = validUtf8(value);
    if (wants("id") || wants("parent") || wants("raw_sha256") || wants("text_sha256")) {
        common_.rawSha256 = sha256(result_.source->bytes);
        common_.textSha256 = result_.text() == result_.source->bytes ? common_.rawSha256 : sha256(result_.text());
        settings_ = settingsHash(result_);
    }
    if (wants("source_start") || wants("source_end"))
        extractedChars_ = charRuler(result_.extracted->text);
    if (!options_.fields.empty() && wants("embedding"))
        embedChunks(work);
}

void Records::embedChunks(const Work& work) {
    const auto embedder = result_.models ? result_.models->embedder(result_.recipe, work) : nullptr;
    if (!embedder)
        throw Error(ErrorCode::Option, "The field \"embedding\" needs an embedding model.",
                    "Name one with --embedding-model, or a server with --endpoint.");
    // What exports leave out is not embedded, so that excluded text never reaches an endpoint.
    std::vector<std::size_t> exported;
    std::vector<std::string> passages;
    for (std::size_t i = 0; i < size(); ++i)
        if (const Chunk& chunk = result_.chunks()[i]; !result_.isExcluded(i) && !result_.isDropped(i)) {
            exported.push_back(i);
            passages.push_back(result_.set->contextOf(chunk) + std::string(chunk.span.of(result_.text())));
        }
    std::vector<Embedding> vectors = embedForExport(*embedder, result_.recipe.embedder, std::move(passages), work);
    embeddings_.resize(size());
    for (std::size_t i = 0; i < exported.size(); ++i)
        embeddings_[exported[i]] = std::move(vectors[i]);
}

RecordParent Records::parentOf(const Chunk& chunk) const {
    const Chunk& parent = result_.set->parents[chunk.parent];
    const MeasuredText& measured = *result_.measured;
    RecordParent record{.context = result_.set->contextOf(parent),
                        .text = std::string(parent.span.of(result_.text())),
                        .charStart = measured.chars.position(parent.span.start),
                        .charEnd = measured.chars.position(parent.span.end)};
    record.tokenCount = measured.tokens.lengthAfter(record.context, parent.span) + measured.tokens.overhead();
    record.id = parentId(common_, record, parent.manual ? manualPolicy : common_.policy, settings_);
    return record;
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
        record.policy = manualPolicy;

    if (wants("id"))
        record.id = chunkId(record, settings_);
    if (wants("content_sha256"))
        record.contentSha256 = sha256(record.context + record.text);
    if (wants("review"))
        record.review = recordVerdicts(result_, index);
    if (wants("language"))
        record.language = detectLanguage(record.text);
    if (!result_.set->parents.empty() && wants("parent") && !parentHoldsExcluded(result_, index))
        record.parent = parentOf(chunk);
    if (!embeddings_.empty())
        record.embedding = embeddings_[index];
    if (extractedChars_) {
        const Span source = result_.cleaned->map.toSource(span);
        record.sourceStart = extractedChars_->position(source.start);
        record.sourceEnd = extractedChars_->position(source.end);
    }
    return record;
}

std::vector<RecordVerdict> recordVerdicts(const Result& result, std::size_t chunk) {
    std::vector<RecordVerdict> verdicts;
    if (!result.review)
        return verdicts;
    for (const std::size_t index : result.review->on(chunk)) {
        const Verdict& verdict = result.review->review.verdicts[index];
        verdicts.push_back({std::string(nameOf(verdict.judgement)),
                            verdict.note.empty() ? "" : MaskedValues(result).mask(verdict.note, result.recipe.clean),
                            verdict.author, result.review->verdicts[index].standing == Placement::Standing::Stale});
    }
    return verdicts;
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
