#pragma once

#include "core/export/record.h"
#include "core/pipeline/result.h"

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace chunkscope {

struct RecordOptions {
    /// Empty: the file's name.
    std::string docId;
    std::map<std::string, std::string> metadata;
    /// Empty: all but `embedding`. Costly fields that are not named (hashes, language, source offsets) stay empty.
    std::vector<std::string> fields;
};

/// Makes the records of a result one by one, so that a large set is never held as strings. Making the object hashes
/// the document, and inspects the result if the findings or `dedupe` need it. With the field `embedding`, it embeds
/// the chunks too.
class Records {
public:
    explicit Records(Result result, RecordOptions options = {}, const Work& work = {});

    const Result& result() const { return result_; }

    std::size_t size() const { return result_.chunks().size(); }
    Record at(std::size_t index) const;

private:
    bool wants(std::string_view field) const;

    void embedChunks(const Work& work);
    RecordParent parentOf(const Chunk& chunk) const;

    Result result_;
    RecordOptions options_;
    /// The fields that all records share.
    Record common_;
    std::string settings_;
    std::shared_ptr<const Ruler> extractedChars_;
    /// One for each chunk, if they are wanted.
    std::vector<std::vector<float>> embeddings_;
};

/// The verdicts on a chunk as they are exported, with personal data in their notes masked.
std::vector<RecordVerdict> recordVerdicts(const Result& result, std::size_t chunk);

/// Passes each line of JSON to `write`, leaving out what is excluded or `dedupe` drops. Gives the number written.
std::size_t writeJsonLines(const Result& result, const RecordOptions& options,
                           const std::function<void(std::string_view)>& write, const Work& work = {});

} // namespace chunkscope
