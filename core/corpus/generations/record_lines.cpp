#include "core/corpus/generations/record_lines.h"

#include "core/export/json_lines.h"

#include <nlohmann/json.hpp>

// Quotes inside JSON strings are escaped, so a search for a key between its quotes finds nothing in a text.
namespace chunkscope::batch {

namespace {

std::string quoted(Finding finding) {
    return '"' + std::string(describe(finding).name) + '"';
}

/// Just after the first closing brace from `at` on that is not inside a string.
std::size_t endOfFlatObject(std::string_view line, std::size_t at) {
    for (bool inString = false; inString || line.at(at) != '}'; at += line.at(at) == '\\' ? 2 : 1)
        inString = inString != (line.at(at) == '"');
    return at + 1;
}

} // namespace

std::vector<std::string_view> linesOf(std::string_view records) {
    std::vector<std::string_view> lines;
    for (std::size_t end = 0; (end = records.find('\n')) != std::string_view::npos; records.remove_prefix(end + 1))
        lines.push_back(records.substr(0, end + 1));
    return lines;
}

std::string textOf(std::string_view line) {
    constexpr std::string_view key = R"(,"text":)";
    line = line.substr(line.find(key) + key.size());
    return nlohmann::json::parse(line.substr(0, line.find(R"(,"context":)"))).get<std::string>();
}

std::string contentOf(std::string_view line) {
    const nlohmann::json record = nlohmann::json::parse(line);
    return record.at("context").get<std::string>() + record.at("text").get<std::string>();
}

std::string contentSha256Of(std::string_view line) {
    constexpr std::string_view key = R"(,"content_sha256":")";
    line = line.substr(line.find(key) + key.size());
    return std::string(line.substr(0, line.find('"')));
}

std::string withRepeatFinding(std::string_view line, Finding finding) {
    constexpr std::string_view key = R"(,"findings":[)";
    const std::size_t start = line.find(key) + key.size();
    const std::size_t end = line.find(']', start);
    std::string list(line.substr(start, end - start));
    const std::string near = quoted(Finding::NearDuplicate);
    if (const std::size_t at = list.find(near); at != std::string::npos)
        list.replace(at, near.size(), quoted(finding));
    else if (list.find(quoted(Finding::Duplicate)) == std::string::npos)
        list += (list.empty() ? "" : ",") + quoted(finding);
    return std::string(line).replace(start, end - start, list);
}

std::string withMetadata(std::string_view records, const std::map<std::string, std::string>& metadata) {
    const std::string object = jsonLine({.metadata = metadata}, {"metadata"});
    const std::string_view member = std::string_view(object).substr(1, object.size() - 3);
    std::string changed;
    for (const std::string_view line : linesOf(records)) {
        const std::size_t start = line.find(R"("metadata":{)");
        changed.append(line.substr(0, start)).append(member).append(line.substr(endOfFlatObject(line, start)));
    }
    return changed;
}

} // namespace chunkscope::batch
