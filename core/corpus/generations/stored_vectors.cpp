#include "core/corpus/generations/stored_vectors.h"

#include "core/base/sha256.h"
#include "core/base/wording.h"
#include "core/corpus/generations/record_lines.h"
#include "core/corpus/generations/storage.h"
#include "core/platform/files.h"

#include <fmt/core.h>

#include <bit>
#include <fstream>
#include <unordered_map>

namespace chunkscope::batch {

namespace fs = std::filesystem;

namespace {

static_assert(std::endian::native == std::endian::little, "The header of the vectors' file says little-endian.");

/// NumPy asks for a multiple of 64.
constexpr std::size_t npyHeaderSize = 128;
/// Enough texts to keep every core busy, and few enough to hold in memory with their vectors.
constexpr std::size_t rowsAtOnce = 512;

/// Version 1.0 of NumPy's format: a mark, the length of the rest, and a Python dictionary that is padded with spaces.
std::string npyHeader(std::size_t rows, std::size_t columns) {
    std::string header("\x93NUMPY\x01\x00", 8);
    header += {static_cast<char>(npyHeaderSize - header.size() - 2), '\0'};
    header += fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {})}}", rows, columns);
    header.resize(npyHeaderSize - 1, ' ');
    return header + '\n';
}

/// The vectors that an earlier generation can hand on. What is missing or damaged there is simply not offered.
class EarlierVectors {
public:
    EarlierVectors(const fs::path& generation, const std::string& modelKey) : file_(generation / vectorsFile) {
        std::ifstream index(generation / vectorIndexFile);
        if (std::string key; !(index >> key >> rowSize_) || key != modelKey)
            return;
        Row row;
        for (std::string content; index >> content >> row.checksum; ++row.number)
            rows_.emplace(content, row);
    }

    /// Empty if there is none.
    std::string bytesFor(const std::string& contentSha256) const {
        const auto found = rows_.find(contentSha256);
        if (found == rows_.end())
            return {};
        const Row& row = found->second;
        std::string bytes = readSlice(file_, npyHeaderSize + (row.number * rowSize_), rowSize_);
        return checksumOf(bytes) == row.checksum ? bytes : std::string();
    }

private:
    struct Row {
        std::uint64_t number = 0;
        std::uint64_t checksum = 0;
    };

    fs::path file_;
    std::uint64_t rowSize_ = 0;
    std::unordered_map<std::string, Row> rows_;
};

/// Writes the vectors' file and its index. Their headers wait for the first vector, which tells the size of all.
class VectorWriter {
public:
    VectorWriter(const fs::path& generation, std::size_t rows, std::string modelKey)
        : vectors_(generation / vectorsFile), index_(generation / vectorIndexFile), rows_(rows),
          modelKey_(std::move(modelKey)) {}

    void add(const std::string& contentSha256, std::string_view bytes) {
        if (rowSize_ == 0)
            writeHeaders(bytes.size());
        if (bytes.size() != rowSize_)
            throw Error(ErrorCode::Damaged, "The new vectors are not as long as the stored ones, so the model changed.",
                        "Run the batch with --redo.");
        vectors_.write(bytes);
        index_.write(fmt::format("{}\t{}\n", contentSha256, checksumOf(bytes)));
    }

    /// Gives the number of dimensions.
    std::size_t commit() {
        if (rowSize_ == 0)
            writeHeaders(0);
        vectors_.commit();
        index_.commit();
        return rowSize_ / sizeof(float);
    }

private:
    void writeHeaders(std::size_t rowSize) {
        rowSize_ = rowSize;
        vectors_.write(npyHeader(rows_, rowSize_ / sizeof(float)));
        index_.write(fmt::format("{}\t{}\n", modelKey_, rowSize_));
    }

    AtomicFile vectors_;
    AtomicFile index_;
    std::size_t rows_;
    std::string modelKey_;
    std::size_t rowSize_ = 0;
};

/// Chunks in the order of their records, with the vectors that could be reused.
struct VectorRows {
    std::vector<std::string> contentHashes;
    std::vector<std::string> bytes;
    /// The content of those whose bytes are empty.
    std::vector<std::string> missing;
};

VectorRows readRows(std::istream& records, const std::vector<EarlierVectors>& earlier) {
    VectorRows rows;
    for (std::string line; rows.bytes.size() < rowsAtOnce && std::getline(records, line);) {
        const std::string& hash = rows.contentHashes.emplace_back(contentSha256Of(line));
        std::string& bytes = rows.bytes.emplace_back();
        for (auto source = earlier.begin(); bytes.empty() && source != earlier.end(); ++source)
            bytes = source->bytesFor(hash);
        if (bytes.empty())
            rows.missing.push_back(contentOf(line));
    }
    return rows;
}

} // namespace

VectorTotals storeVectors(const fs::path& generation, std::size_t chunks, const std::vector<fs::path>& earlier,
                          const Embedder& embedder, const Recipe& recipe, const Work& work) {
    const EmbedderOptions& options = recipe.embedder;
    const std::string modelKey =
        sha256(fmt::format("{}\n{}\n{}", embedder.identity(), options.inputLimit, options.passagePrefix));
    std::vector<EarlierVectors> reusable;
    for (const fs::path& folder : earlier)
        if (!folder.empty())
            reusable.emplace_back(folder, modelKey);

    VectorTotals totals = options.model.empty() ? VectorTotals{recipe.retrieval.endpointModel}
                                                : VectorTotals{options.model, embedder.identity()};
    VectorWriter writer(generation, chunks, modelKey);
    std::ifstream records(generation / chunksFile, std::ios::binary);
    for (std::size_t done = 0; done < chunks; done = totals.embedded + totals.reused) {
        VectorRows rows = readRows(records, reusable);
        if (rows.bytes.empty())
            throw Error(ErrorCode::Io, "The file changed while the batch ran.", "Run the batch again.",
                        (generation / chunksFile).string());
        const Work part{work.stop, [&](std::string_view, double share) {
                            const double reached = static_cast<double>(done) + (share * rows.bytes.size());
                            work.report("Embedding " + counted(chunks, "chunk"), reached / static_cast<double>(chunks));
                        }};
        part.report({}, 0);
        const std::vector<Embedding> computed = embedForExport(embedder, options, std::move(rows.missing), part);
        auto next = computed.begin();
        for (std::size_t i = 0; i < rows.bytes.size(); ++i) {
            if (rows.bytes[i].empty()) {
                const Embedding& vector = *next++;
                rows.bytes[i].assign(reinterpret_cast<const char*>(vector.data()), vector.size() * sizeof(float));
            }
            writer.add(rows.contentHashes[i], rows.bytes[i]);
        }
        totals.embedded += computed.size();
        totals.reused += rows.bytes.size() - computed.size();
    }
    totals.dimensions = writer.commit();
    return totals;
}

} // namespace chunkscope::batch
