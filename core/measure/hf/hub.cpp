#include "core/measure/hf/hub.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/measure/hf/tokenizer_file.h"
#include "core/platform/files.h"
#include "core/platform/http.h"

#include <cstdlib>

namespace chunkscope::hf {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t commitDigits = 40;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::string(trimmed(validUtf8(value))) : std::string();
}

fs::path folderVariable(const char* name) {
    const char* value = std::getenv(name);
    const std::string_view folder = value != nullptr ? value : "";
    return folder.starts_with("~/") ? fs::path(variable("HOME")) / folder.substr(2) : fs::path(folder);
}

fs::path hubCache() {
    for (const char* name : {"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"})
        if (fs::path folder = folderVariable(name); !folder.empty())
            return folder;
    const fs::path home = folderVariable("HF_HOME");
    return (home.empty() ? cacheFolder().parent_path() / "huggingface" : home) / "hub";
}

bool isNamePart(std::string_view part) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_.";
    return !part.empty() && part[0] != '.' && asciiLower(part).find_first_not_of(allowed) == std::string::npos;
}

bool isCommit(std::string_view text) {
    return text.size() == commitDigits && text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

fs::path modelFolder(std::string model) {
    // The oldest models, such as gpt2, have no owner.
    const std::size_t slash = model.find('/');
    if (!isNamePart(model.substr(0, slash)) || (slash != std::string::npos && !isNamePart(model.substr(slash + 1))))
        throw Error(ErrorCode::Tokenizer, "hf:" + printable(model) + " is not the name of a model.",
                    "Write hf:OWNER/MODEL, as in hf:sentence-transformers/all-MiniLM-L6-v2.");
    if (slash != std::string::npos)
        model.replace(slash, 1, "--");
    return hubCache() / ("models--" + model);
}

Error refusal(const std::string& model, const std::string& url, int status) {
    const std::string answer = " (HTTP " + std::to_string(status) + " from " + publicUrl(url) + ").";
    if (status == 401 || status == 403)
        return {ErrorCode::Tokenizer, model + " does not exist, or is private or gated" + answer,
                "Check its name. If it is gated, accept its terms on its page and set HF_TOKEN."};
    if (status == 404)
        return {ErrorCode::Tokenizer, model + " does not exist, or has no tokenizer.json" + answer,
                "Check its name, or give the path of a tokenizer.json."};
    return {ErrorCode::Network, "The tokenizer of " + model + " could not be downloaded" + answer,
            "Try again later, or give the path of a tokenizer.json."};
}

void store(const fs::path& folder, const std::string& commit, const std::string& fingerprint, std::string_view file) {
    const fs::path snapshot = folder / "snapshots" / (isCommit(commit) ? commit : fingerprint.substr(0, commitDigits));
    std::error_code ignored;
    fs::create_directories(snapshot, ignored);
    fs::create_directories(folder / "refs", ignored);
    try {
        writeFile(snapshot / "tokenizer.json", file);
        // Moving `main` on would hide the weights that other programs keep under the older commit.
        if (isCommit(commit) && !fs::exists(folder / "refs/main", ignored))
            writeFile(folder / "refs/main", commit);
    } catch (const Error&) {
        // A cache that cannot be written only costs the next run a download.
        return;
    }
}

} // namespace

std::optional<fs::path> cachedTokenizer(const std::string& model) {
    const fs::path folder = modelFolder(model);
    std::error_code ignored;
    if (fs::is_regular_file(folder / "refs/main", ignored)) {
        const std::string commit(trimmed(validUtf8(readFile(folder / "refs/main"))));
        if (fs::path file = folder / "snapshots" / commit / "tokenizer.json"; fs::is_regular_file(file, ignored))
            return file;
    }
    std::optional<fs::path> newest;
    for (const fs::directory_entry& snapshot : fs::directory_iterator(folder / "snapshots", ignored)) {
        const fs::path file = snapshot.path() / "tokenizer.json";
        if (fs::is_regular_file(file, ignored) &&
            (!newest || fs::last_write_time(file, ignored) > fs::last_write_time(*newest, ignored)))
            newest = file;
    }
    return newest;
}

bool isOffline() {
    const std::string value = asciiLower(variable("HF_HUB_OFFLINE"));
    return value == "1" || value == "true" || value == "yes" || value == "on";
}

std::shared_ptr<const Tokenizer> downloadTokenizer(const std::string& model, const Work& work) {
    const fs::path folder = modelFolder(model);
    if (isOffline())
        throw Error(ErrorCode::Tokenizer,
                    "The tokenizer of " + model + " is not in " + printable(hubCache().string()) +
                        ", and HF_HUB_OFFLINE forbids downloading it.",
                    "Unset HF_HUB_OFFLINE, or give the path of a tokenizer.json.");
    std::string endpoint = variable("HF_ENDPOINT");
    endpoint.erase(endpoint.find_last_not_of('/') + 1);
    HttpRequest request{.url = (endpoint.empty() ? "https://huggingface.co" : endpoint) + "/" + model +
                               "/resolve/main/tokenizer.json",
                        .activity = "Downloading the tokenizer"};
    if (const std::string token = variable("HF_TOKEN"); !token.empty())
        request.headers["Authorization"] = "Bearer " + token;
    HttpResponse response = fetch(request, work);
    if (!response.ok())
        throw refusal(model, request.url, response.status);
    std::shared_ptr<const Tokenizer> tokenizer = parseTokenizer(response.body);
    store(folder, response.headers["x-repo-commit"], tokenizer->fingerprint(), response.body);
    return tokenizer;
}

} // namespace chunkscope::hf
