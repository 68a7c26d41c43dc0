#include "core/corpus/generations/previous_generation.h"

#include "core/corpus/generations/storage.h"
#include "core/platform/files.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace chunkscope::batch {

namespace fs = std::filesystem;

std::string indexLine(const std::string& docId, const Product* product) {
    return nlohmann::json(docId).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\t' +
           (product != nullptr ? toJson(*product) : "") + '\n';
}

PreviousGeneration::PreviousGeneration(fs::path generation) : generation_(std::move(generation)) {
    if (generation_.empty())
        return;
    std::ifstream index(generation_ / indexFile, std::ios::binary);
    std::uint64_t offset = 0;
    for (std::string line; std::getline(index, line); offset += line.size() + 1) {
        const std::size_t tab = line.find('\t');
        if (const nlohmann::json id = nlohmann::json::parse(line.substr(0, tab), nullptr, false);
            id.is_string() && tab < line.size())
            lines_.emplace(id.get<std::string>(), Line{offset + tab + 1, line.size() - tab - 1});
    }
}

std::vector<std::string> PreviousGeneration::idsStartingWith(const std::string& prefix) const {
    std::vector<std::string> ids;
    for (auto it = lines_.lower_bound(prefix); it != lines_.end() && it->first.starts_with(prefix); ++it)
        ids.push_back(it->first);
    return ids;
}

std::optional<Product> PreviousGeneration::productOf(const std::string& docId) const {
    const auto found = lines_.find(docId);
    if (found == lines_.end() || found->second.size == 0)
        return std::nullopt;
    return productFromJson(readSlice(generation_ / indexFile, found->second.offset, found->second.size));
}

fs::path PreviousGeneration::recordsFileOf(const Product& product) const {
    return generation_ / (product.place.unmerged ? unmergedFile : chunksFile);
}

std::optional<std::string> PreviousGeneration::handOn(const Product& product, const fs::path& generation) const {
    if (product.status != Status::Ready)
        return "";
    std::string records = readSlice(recordsFileOf(product), product.place.offset, product.place.size);
    const std::string text = readSlice(textFile(generation_, product.textSha256), 0, UINT64_MAX);
    if (checksumOf(records) != product.place.checksum || checksumOf(text) != product.place.textChecksum ||
        std::count(records.begin(), records.end(), '\n') != std::ssize(product.prints))
        return std::nullopt;
    std::error_code error;
    fs::create_hard_link(textFile(generation_, product.textSha256), textFile(generation, product.textSha256), error);
    // Another user's files cannot be linked.
    if (error && error != std::errc::file_exists)
        writeFile(textFile(generation, product.textSha256), text);
    return records;
}

} // namespace chunkscope::batch
