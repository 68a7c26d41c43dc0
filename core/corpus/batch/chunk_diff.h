#pragma once

#include "core/base/work.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace chunkscope {

/// What comparing needs of a record. A field that the file lacks is empty.
struct ChunkStub {
    std::string id;
    std::string docId;
    std::string contentSha256;
    /// Its `index`, or else its place in the file.
    std::size_t index = 0;
    std::optional<std::size_t> tokens;
};

/// Reads JSON Lines one by one. A batch folder stands for its current generation, and a generation for its chunks.
/// A record without `content_sha256` needs `text`. Throws an Error that names the file and the line.
std::vector<ChunkStub> loadChunkStubs(const std::filesystem::path& path, const Work& work = {});

/// Each old chunk is removed or unchanged, and each new one added or unchanged. All lists are in the files' order.
struct ChunkDiff {
    struct Added {
        ChunkStub chunk;
        /// False if an old chunk or an added one before it has the same content, and so the same vector.
        bool embed = true;
    };
    struct Unchanged {
        ChunkStub chunk;
        /// An edit anywhere in a document changes the ids of all its chunks.
        std::string oldId;
    };

    std::vector<Added> added;
    std::vector<ChunkStub> removed;
    std::vector<Unchanged> unchanged;

    std::size_t chunksToEmbed = 0;
    /// None if the new records do not have `token_count`.
    std::optional<std::size_t> tokensToEmbed = 0;
    std::optional<std::size_t> tokens = 0;
};

/// Pairs chunks of equal content: those with the same id first, then those of the same document, then any.
ChunkDiff diffChunks(std::vector<ChunkStub> before, std::vector<ChunkStub> after);

/// For people: a line for each added and removed chunk, and the totals.
void writeDiffText(const ChunkDiff& diff, const std::function<void(std::string_view)>& write);
/// For programs: one JSON object with the totals and all three lists.
void writeDiffJson(const ChunkDiff& diff, const std::function<void(std::string_view)>& write);

} // namespace chunkscope
