#pragma once

#include "core/base/sha256.h"
#include "core/base/wording.h"
#include "core/corpus/batch/batch.h"
#include "core/platform/files.h"
#include "core/recipe/options.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"

#include <nlohmann/json.hpp>

#include <sstream>

#define COMPARE_JSON(actual, expected) QCOMPARE(q(Json(actual).dump()), q(Json::parse(expected).dump()))

// A folder of documents with its batch folder, for the tests of batches.
namespace chunkscope::test {

using Json = nlohmann::json;
namespace fs = std::filesystem;

inline const std::string notice =
    "Bring every tool back clean and dry, and tell the desk at once if any part of it is broken, "
    "loose, blunt or missing, so that the next member who borrows it can work safely with it.";

inline Recipe byParagraph(Settings more = {}) {
    more.insert(more.begin(), {{"strategy", "paragraph"}, {"unit", "words"}, {"size", "40"}, {"overlap", "0"}});
    return withSettings({}, more);
}

inline std::vector<Json> recordsIn(const fs::path& generation) {
    std::vector<Json> records;
    std::istringstream lines(readFile(generation / "chunks.jsonl"));
    for (std::string line; std::getline(lines, line);)
        records.push_back(Json::parse(line));
    return records;
}

/// Whether the chunks, the texts and the manifest all agree.
inline bool isWhole(const fs::path& generation) {
    const Json manifest = Json::parse(readFile(generation / "manifest.json"));
    const std::vector<Json> records = recordsIn(generation);
    return manifest["totals"]["chunks"] == records.size() && std::ranges::all_of(records, [&](const Json& record) {
               const std::string hash = record["text_sha256"];
               return sha256(readFile(generation / "texts" / (hash + ".txt"))) == hash;
           });
}

inline std::ptrdiff_t entriesIn(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), {});
}

struct Corpus {
    Corpus(std::initializer_list<std::pair<std::string, std::string>> files = {}) {
        fs::create_directory(in);
        for (const auto& [name, bytes] : files)
            write(name, bytes);
    }

    void write(const std::string& name, std::string_view bytes) const { scratch.write("in/" + name, bytes); }

    void fill(int count, const std::string& word) const {
        for (int i = 0; i < count; ++i)
            write(std::to_string(i) + ".txt", joined({word, std::to_string(i), notice, "\n\n", notice}, " "));
    }

    BatchTotals run(const Recipe& recipe = byParagraph(), const Work& work = {}) const {
        return runBatch(batchDocuments(in, {.skip = out}), recipe, out, options, work);
    }

    QStringList command(const QStringList& more = {}) const {
        return QStringList{"batch", q(in.string()), "-o", q(out.string())} + more;
    }

    Json manifest() const { return Json::parse(readFile(current / "manifest.json")); }

    Json entry(const std::string& docId) const {
        const Json all = manifest();
        for (const Json& document : all["documents"])
            if (document["doc_id"] == docId)
                return document;
        throw std::runtime_error("The manifest lacks " + docId);
    }

    /// A field of each record.
    Json column(const char* field) const {
        Json values = Json::array();
        for (const Json& record : recordsIn(current))
            values.push_back(record[field]);
        return values;
    }

    std::string chunks() const { return readFile(current / "chunks.jsonl"); }

    Scratch scratch;
    fs::path in = scratch.path() / "in";
    fs::path out = scratch.path() / "out";
    fs::path current = out / "current";
    BatchOptions options{.jobs = 2};
};

} // namespace chunkscope::test
