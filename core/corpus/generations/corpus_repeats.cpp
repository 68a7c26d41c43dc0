#include "core/corpus/generations/corpus_repeats.h"

#include "core/corpus/generations/record_lines.h"

namespace chunkscope::batch {

CorpusRepeats::CorpusRepeats(const DedupeOptions& options) : mode_(options.mode), near_(options.threshold) {}

std::optional<Twin> CorpusRepeats::twinOf(std::string_view line, const ChunkPrint& print) {
    if (const auto [first, isNew] = firstDocuments_.try_emplace(print.hash, document_); !isNew)
        return Twin{.index = first->second, .exact = true};
    if (mode_ != Dedupe::Near)
        return std::nullopt;
    nearDocuments_.push_back(document_);
    std::optional<Twin> twin = near_.add(textOf(line));
    if (twin)
        twin->index = nearDocuments_[twin->index];
    return twin;
}

CorpusRepeats::Merged CorpusRepeats::merge(std::string_view records, const std::vector<ChunkPrint>& prints) {
    Merged merged;
    const std::vector<std::string_view> lines = linesOf(records);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::optional<Twin> twin = twinOf(lines[i], prints.at(i));
        // Repeats within a document were marked or dropped when it was read.
        if (twin && twin->index != document_) {
            ++merged.repeats[twin->index];
            if (!merged.records)
                merged.records.emplace(records.data(), lines[i].data());
            if (twin->droppedBy(mode_)) {
                ++merged.dropped;
                continue;
            }
            *merged.records += withRepeatFinding(lines[i], twin->exact ? Finding::Duplicate : Finding::NearDuplicate);
        } else if (merged.records) {
            *merged.records += lines[i];
        }
        ++merged.chunks;
        merged.tokens += prints[i].tokens;
    }
    ++document_;
    return merged;
}

} // namespace chunkscope::batch
