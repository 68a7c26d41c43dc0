#include "core/measure/hf/hub.h"

#include "core/base/wording.h"
#include "core/measure/hf/tokenizer_file.h"
#include "core/measure/hf/vocab_file.h"
#include "core/platform/files.h"
#include "core/recipe/model_files/hub_cache.h"

namespace chunkscope::hf {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t commitDigits = 40;

/// The files of a tokenizer by their names. One that the hub lacks has no bytes.
using TokenizerFiles = std::map<std::string, std::optional<std::string>>;

void writeWithFolders(const fs::path& file, std::string_view bytes) {
    std::error_code ignored;
    fs::create_directories(file.parent_path(), ignored);
    writeFile(file, bytes);
}

void store(const std::string& model, const std::string& commit, const std::string& fingerprint,
           const TokenizerFiles& files) {
    const fs::path snapshot =
        repositoryFolder(model) / "snapshots" / (commit.empty() ? fingerprint.substr(0, commitDigits) : commit);
    try {
        for (const auto& [name, bytes] : files)
            bytes ? writeWithFolders(snapshot / name, *bytes) : noteAbsent(snapshot, name);
        noteMainCommit(model, commit);
    } catch (const Error&) {
        // A cache that cannot be written only costs the next run a download.
        return;
    }
}

} // namespace

std::optional<fs::path> cachedTokenizer(const std::string& model) {
    for (const fs::path& snapshot : snapshotsOf(model))
        if (hasTokenizer(snapshot))
            return snapshot;
    return std::nullopt;
}

bool isOffline() {
    return isSwitchedOn("HF_HUB_OFFLINE");
}

HttpRequest hubRequest(const std::string& model, const std::string& revision, const std::string& file) {
    std::string endpoint = setting("HF_ENDPOINT");
    endpoint.erase(endpoint.find_last_not_of('/') + 1);
    HttpRequest request{.url = (endpoint.empty() ? "https://huggingface.co" : endpoint) + '/' + model + "/resolve/" +
                               revision + '/' + file};
    if (const std::string token = hubToken(); !token.empty())
        request.headers["Authorization"] = "Bearer " + token;
    return request;
}

std::string commitOf(const HttpResponse& response) {
    const auto found = response.headers.find("x-repo-commit");
    const bool isCommit = found != response.headers.end() && found->second.size() == commitDigits &&
                          found->second.find_first_not_of("0123456789abcdef") == std::string::npos;
    return isCommit ? found->second : std::string();
}

Error forbidden(ErrorCode code, const std::string& model, const std::string& url, int status) {
    return {code,
            model + " does not exist, or is private or gated (HTTP " + std::to_string(status) + " from " +
                publicUrl(url) + ").",
            "Check its name. If it is gated, accept its terms on its page, and run \"hf auth login\" or set HF_TOKEN."};
}

void noteMainCommit(const std::string& model, const std::string& commit) {
    // Moving `main` on would hide the files that other programs keep under the older commit.
    const fs::path file = repositoryFolder(model) / "refs/main";
    if (std::error_code ignored; !commit.empty() && !fs::exists(file, ignored))
        writeWithFolders(file, commit);
}

void noteAbsent(const fs::path& snapshot, const std::string& file) {
    writeWithFolders(absenceMark(snapshot, file), {});
}

std::shared_ptr<const Tokenizer> downloadTokenizer(const std::string& model, const Work& work) {
    if (isOffline())
        throw Error(ErrorCode::Tokenizer,
                    "The tokenizer of " + model + " is not in " + printable(hubCache().string()) +
                        ", and HF_HUB_OFFLINE forbids downloading it.",
                    "Unset HF_HUB_OFFLINE, or give the path of a tokenizer.json.");
    TokenizerFiles files;
    std::string commit;
    const auto get = [&](const std::string& name) -> const std::optional<std::string>& {
        HttpRequest request = hubRequest(model, "main", name);
        request.activity = "Downloading the tokenizer";
        HttpResponse response = fetch(request, work);
        if (response.status == 404)
            return files[name];
        if (response.status == 401 || response.status == 403)
            throw forbidden(ErrorCode::Tokenizer, model, request.url, response.status);
        if (!response.ok())
            throw Error(ErrorCode::Network,
                        "The tokenizer of " + model + " could not be downloaded (HTTP " +
                            std::to_string(response.status) + " from " + publicUrl(request.url) + ").",
                        "Try again later, or give the path of a tokenizer.json.");
        commit = commitOf(response);
        return files[name] = std::move(response.body);
    };
    std::shared_ptr<const Tokenizer> tokenizer;
    if (const auto& whole = get("tokenizer.json"))
        tokenizer = parseTokenizer(*whole);
    else if (const auto& vocabulary = get("vocab.txt"))
        tokenizer = parseTokenizer(tokenizerFileOf(*vocabulary, get("tokenizer_config.json").value_or("")));
    else
        throw Error(ErrorCode::Tokenizer, model + " does not exist, or has no tokenizer.json or vocab.txt.",
                    "Check its name, or give the path of a tokenizer.json.");
    store(model, commit, tokenizer->fingerprint(), files);
    return tokenizer;
}

} // namespace chunkscope::hf
