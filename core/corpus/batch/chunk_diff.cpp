#include "core/corpus/batch/chunk_diff.h"

#include "core/base/sha256.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/corpus/generations/storage.h"
#include "core/platform/descriptor.h"
#include "core/platform/system.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <unordered_map>
#include <unordered_set>

namespace chunkscope {

namespace fs = std::filesystem;

namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t unpaired = SIZE_MAX;

std::string textIn(const Json& record, const char* field) {
    const auto found = record.find(field);
    return found != record.end() && found->is_string() ? found->get<std::string>() : "";
}

std::optional<std::size_t> countIn(const Json& record, const char* field) {
    const auto found = record.find(field);
    return found != record.end() && found->is_number_unsigned() ? std::optional(found->get<std::size_t>())
                                                                : std::nullopt;
}

ChunkStub stubOf(const std::string& line, std::size_t number, std::size_t place) {
    if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF"))
        throw Error(ErrorCode::Encoding, "The file is UTF-16, as PowerShell's > makes it.",
                    "Save it as UTF-8, or write it with -o.");
    // What is nested is of no use here, and leaving it out bounds the depth.
    const Json record = Json::parse(line, [](int depth, Json::parse_event_t, Json&) { return depth <= 1; }, false);
    if (!record.is_object())
        throw Error(ErrorCode::Damaged, fmt::format("Line {} is not a whole JSON object.", number),
                    "Give JSON Lines, as chunk and batch write them.");
    ChunkStub stub{textIn(record, "id"), textIn(record, "doc_id"), textIn(record, "content_sha256"),
                   countIn(record, "index").value_or(place), countIn(record, "token_count")};
    if (!stub.contentSha256.empty())
        return stub;
    const std::string text = textIn(record, "text");
    if (text.empty())
        throw Error(ErrorCode::Damaged, fmt::format("Line {} has neither content_sha256 nor text.", number),
                    "Export the chunks again with one of these fields.");
    stub.contentSha256 = sha256(textIn(record, "context") + text);
    return stub;
}

/// For each new chunk, the old one that it continues.
std::vector<std::size_t> pairs(const std::vector<ChunkStub>& before, const std::vector<ChunkStub>& after) {
    std::vector<std::size_t> partners(after.size(), unpaired);
    std::vector<bool> taken(before.size());
    const std::array<std::string ChunkStub::*, 3> alike{&ChunkStub::id, &ChunkStub::docId, &ChunkStub::contentSha256};
    for (const auto field : alike) {
        const auto keyOf = [&](const ChunkStub& chunk) { return chunk.contentSha256 + chunk.*field; };
        std::unordered_map<std::string, std::vector<std::size_t>> free;
        for (std::size_t i = before.size(); i-- > 0;)
            if (!taken[i] && !(before[i].*field).empty())
                free[keyOf(before[i])].push_back(i);
        for (std::size_t i = 0; i < after.size(); ++i) {
            const auto found = partners[i] == unpaired ? free.find(keyOf(after[i])) : free.end();
            if (found == free.end() || found->second.empty())
                continue;
            partners[i] = found->second.back();
            taken[partners[i]] = true;
            found->second.pop_back();
        }
    }
    return partners;
}

void add(std::optional<std::size_t>& sum, std::optional<std::size_t> tokens) {
    sum = sum && tokens ? std::optional(*sum + *tokens) : std::nullopt;
}

Json jsonOf(std::optional<std::size_t> count) {
    return count ? Json(*count) : Json();
}

Json jsonOf(const ChunkStub& chunk) {
    return {{"id", chunk.id},
            {"doc_id", chunk.docId},
            {"index", chunk.index},
            {"content_sha256", chunk.contentSha256},
            {"token_count", jsonOf(chunk.tokens)}};
}

} // namespace

std::vector<ChunkStub> loadChunkStubs(const fs::path& path, const Work& work) {
    std::error_code ignored;
    fs::path file = path == "-" ? standardInputFile : path;
    if (fs::is_directory(file, ignored))
        file = (fs::exists(file / "current", ignored) ? file / "current" : file) / batch::chunksFile;
    const auto size = static_cast<double>(fs::file_size(file, ignored));
    std::ifstream stream(file, std::ios::binary);
    std::vector<ChunkStub> stubs;
    std::size_t number = 0;
    double done = 0;
    try {
        for (std::string line; std::getline(stream, line);) {
            ++number;
            done += static_cast<double>(line.size());
            work.report("Reading chunks", done / size);
            if (line.find_first_not_of(" \t\r") != std::string::npos)
                stubs.push_back(stubOf(line, number, stubs.size()));
        }
    } catch (const Error& error) {
        throw error.in(file.string());
    }
    if (!stream.eof())
        throw cannotReadFile(file);
    return stubs;
}

ChunkDiff diffChunks(std::vector<ChunkStub> before, std::vector<ChunkStub> after) {
    const std::vector<std::size_t> partners = pairs(before, after);
    std::unordered_set<std::string> embedded;
    for (const ChunkStub& chunk : before)
        embedded.insert(chunk.contentSha256);

    ChunkDiff diff;
    std::vector<bool> continued(before.size());
    for (std::size_t i = 0; i < after.size(); ++i) {
        add(diff.tokens, after[i].tokens);
        if (partners[i] != unpaired) {
            continued[partners[i]] = true;
            diff.unchanged.push_back({std::move(after[i]), std::move(before[partners[i]].id)});
            continue;
        }
        const bool embed = embedded.insert(after[i].contentSha256).second;
        if (embed) {
            ++diff.chunksToEmbed;
            add(diff.tokensToEmbed, after[i].tokens);
        }
        diff.added.push_back({std::move(after[i]), embed});
    }
    for (std::size_t i = 0; i < before.size(); ++i)
        if (!continued[i])
            diff.removed.push_back(std::move(before[i]));
    return diff;
}

void writeDiffText(const ChunkDiff& diff, const std::function<void(std::string_view)>& write) {
    const auto writeChunk = [&](char sign, const ChunkStub& chunk, std::string_view remark) {
        write(fmt::format("{} {}  {} #{}{}{}\n", sign, printable(excerpt(chunk.contentSha256, 13)),
                          printable(excerpt(chunk.docId, 4096)), chunk.index,
                          chunk.tokens ? ", " + counted(*chunk.tokens, "token") : "", remark));
    };
    for (const ChunkStub& chunk : diff.removed)
        writeChunk('-', chunk, "");
    for (const auto& [chunk, embed] : diff.added)
        writeChunk('+', chunk, embed ? "" : ", a copy");
    const auto renamed = std::count_if(diff.unchanged.begin(), diff.unchanged.end(),
                                       [](const auto& pair) { return pair.chunk.id != pair.oldId; });
    write(fmt::format("{} added, {} removed, {} unchanged{}.\n", grouped(diff.added.size()),
                      grouped(diff.removed.size()), grouped(diff.unchanged.size()),
                      renamed > 0 ? " (" + grouped(renamed) + " with a new id)" : ""));
    write(fmt::format("To embed: {}, {}.\n", counted(diff.chunksToEmbed, "chunk"),
                      diff.tokensToEmbed && diff.tokens
                          ? grouped(*diff.tokensToEmbed) + " of " + counted(*diff.tokens, "token")
                          : "whose records have no token_count"));
}

void writeDiffJson(const ChunkDiff& diff, const std::function<void(std::string_view)>& write) {
    const auto writeList = [&](std::string_view name, const auto& list, const auto& entryOf) {
        write(fmt::format(",\n  \"{}\": [", name));
        for (const auto& item : list)
            write((&item == list.data() ? "\n    " : ",\n    ") + entryOf(item).dump(-1, ' ', true));
        write(list.empty() ? "]" : "\n  ]");
    };
    const auto with = [](Json entry, const char* field, Json value) {
        entry[field] = std::move(value);
        return entry;
    };
    write(fmt::format("{{\n  \"chunks_to_embed\": {},\n  \"tokens_to_embed\": {},\n  \"tokens\": {}",
                      diff.chunksToEmbed, jsonOf(diff.tokensToEmbed).dump(), jsonOf(diff.tokens).dump()));
    writeList("added", diff.added, [&](const auto& item) { return with(jsonOf(item.chunk), "embed", item.embed); });
    writeList("removed", diff.removed, [](const ChunkStub& chunk) { return jsonOf(chunk); });
    writeList("unchanged", diff.unchanged,
              [&](const auto& item) { return with(jsonOf(item.chunk), "old_id", item.oldId); });
    write("\n}\n");
}

} // namespace chunkscope
