#include "core/corpus/batch/metadata_file.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/platform/files.h"
#include "core/read/containers/csv.h"
#include "core/read/decode.h"

#include <fmt/core.h>

#include <algorithm>

namespace chunkscope {

namespace {

bool namesDocId(const std::string& cell) {
    std::string name = asciiLower(trimmed(cell));
    std::erase_if(name, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return name == "docid";
}

Error faultIn(const CsvRow& row, const std::string& cause, std::string remedy) {
    return {ErrorCode::Option, fmt::format("Line {} {}.", row.line, cause), std::move(remedy)};
}

/// As a path is written on Windows, or by `find`.
std::string docIdOf(std::string_view cell) {
    std::string docId(trimmed(cell));
    std::replace(docId.begin(), docId.end(), '\\', '/');
    return docId.starts_with("./") ? docId.substr(2) : docId;
}

std::vector<std::string> keysOf(const CsvRow& header) {
    std::vector<std::string> keys;
    for (const std::string& cell : header.cells) {
        const std::string key = namesDocId(cell) ? "doc_id" : std::string(trimmed(cell));
        if (!key.empty() && std::count(keys.begin(), keys.end(), key) > 0)
            throw faultIn(header, "names the column \"" + key + "\" twice", "Give each column a name of its own.");
        keys.push_back(key);
    }
    return keys;
}

MetadataTable tableOf(const std::vector<CsvRow>& rows) {
    auto row = std::find_if(rows.begin(), rows.end(),
                            [](const CsvRow& r) { return std::any_of(r.cells.begin(), r.cells.end(), namesDocId); });
    if (row == rows.end())
        throw Error(ErrorCode::Option, "No column is called doc_id.",
                    "Start the file with a header such as: doc_id,access,revision");
    const std::vector<std::string> keys = keysOf(*row);

    MetadataTable table;
    while (++row != rows.end()) {
        std::map<std::string, std::string> values;
        for (std::size_t i = 0; i < row->cells.size(); ++i) {
            if (trimmed(row->cells[i]).empty())
                continue;
            if (i >= keys.size() || keys[i].empty())
                throw faultIn(*row, fmt::format("has a value in column {}, which has no name", i + 1),
                              "Name the column, or put quotes around a value that holds the separator.");
            values[keys[i]] = row->cells[i];
        }
        if (values.empty())
            continue;
        const auto named = values.extract("doc_id");
        if (named.empty())
            throw faultIn(*row, "has no doc_id", "Fill it in, or delete the line.");
        const std::string docId = docIdOf(named.mapped());
        if (table.try_emplace(docId, values).first->second != values)
            throw faultIn(*row, "gives \"" + docId + "\" other values than an earlier line",
                          "Keep one line for each document.");
    }
    return table;
}

} // namespace

MetadataTable loadMetadataFile(const std::filesystem::path& file) {
    try {
        return tableOf(parseCsv(decodeText(readFile(file), "")));
    } catch (const Error& error) {
        const bool isEncoding = error.code() == ErrorCode::Encoding;
        throw Error(ErrorCode::Option, error.cause(), isEncoding ? "Save it as \"CSV UTF-8\"." : error.remedy(),
                    file.string());
    }
}

} // namespace chunkscope
