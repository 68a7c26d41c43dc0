#include "core/recipe/model_files/hub_cache.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/platform/files.h"

#include <algorithm>
#include <cstdlib>

namespace chunkscope::hf {

namespace fs = std::filesystem;

namespace {

fs::path pathSetting(const char* variable) {
    const char* value = std::getenv(variable);
    const std::string_view path = value != nullptr ? value : "";
    return path.starts_with("~/") ? fs::path(setting("HOME")) / path.substr(2) : fs::path(path);
}

fs::path hubHome() {
    const fs::path home = pathSetting("HF_HOME");
    return home.empty() ? cacheFolder().parent_path() / "huggingface" : home;
}

bool isFile(const fs::path& file) {
    std::error_code ignored;
    return fs::is_regular_file(file, ignored);
}

/// What a file of one line says; empty if it cannot be read.
std::string lineIn(const fs::path& file) {
    try {
        return isFile(file) ? std::string(trimmed(validUtf8(readFile(file, 1)))) : std::string();
    } catch (const Error&) {
        return {};
    }
}

bool isNamePart(std::string_view part) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_.";
    return !part.empty() && part[0] != '.' && asciiLower(part).find_first_not_of(allowed) == std::string::npos;
}

} // namespace

std::string setting(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? std::string(trimmed(validUtf8(value))) : std::string();
}

bool isSwitchedOn(const char* variable) {
    const std::string value = asciiLower(setting(variable));
    return value == "1" || value == "true" || value == "yes" || value == "on";
}

fs::path hubCache() {
    for (const char* variable : {"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"})
        if (fs::path folder = pathSetting(variable); !folder.empty())
            return folder;
    return hubHome() / "hub";
}

std::string hubToken() {
    if (isSwitchedOn("HF_HUB_DISABLE_IMPLICIT_TOKEN"))
        return {};
    if (std::string token = setting("HF_TOKEN"); !token.empty())
        return token;
    const fs::path file = pathSetting("HF_TOKEN_PATH");
    return lineIn(file.empty() ? hubHome() / "token" : file);
}

fs::path repositoryFolder(std::string model) {
    // The oldest models, such as gpt2, have no owner.
    const std::size_t slash = model.find('/');
    if (!isNamePart(model.substr(0, slash)) || (slash != std::string::npos && !isNamePart(model.substr(slash + 1))))
        throw Error(ErrorCode::Tokenizer, "hf:" + printable(model) + " is not the name of a model.",
                    "Write hf:OWNER/MODEL, as in hf:sentence-transformers/all-MiniLM-L6-v2.");
    if (slash != std::string::npos)
        model.replace(slash, 1, "--");
    return hubCache() / ("models--" + model);
}

std::vector<fs::path> snapshotsOf(const std::string& model) {
    const fs::path folder = repositoryFolder(model);
    const std::string main = lineIn(folder / "refs/main");
    std::vector<std::pair<fs::file_time_type, fs::path>> dated;
    std::error_code ignored;
    for (const fs::directory_entry& snapshot : fs::directory_iterator(folder / "snapshots", ignored))
        dated.emplace_back(snapshot.path().filename() == main ? fs::file_time_type::max()
                                                              : snapshot.last_write_time(ignored),
                           snapshot.path());
    std::sort(dated.rbegin(), dated.rend());
    std::vector<fs::path> snapshots;
    snapshots.reserve(dated.size());
    for (auto& [time, snapshot] : dated)
        snapshots.push_back(std::move(snapshot));
    return snapshots;
}

fs::path absenceMark(const fs::path& snapshot, std::string_view file) {
    return snapshot.parent_path().parent_path() / ".no_exist" / snapshot.filename() / file;
}

bool isSettled(const fs::path& snapshot, std::string_view file) {
    return isFile(snapshot / file) || isFile(absenceMark(snapshot, file));
}

bool hasTokenizer(const fs::path& snapshot) {
    return isFile(snapshot / "tokenizer.json") ||
           (isFile(snapshot / "vocab.txt") && isSettled(snapshot, "tokenizer_config.json"));
}

} // namespace chunkscope::hf
