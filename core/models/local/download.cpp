#include "core/models/local/download.h"

#include "core/base/sha256.h"
#include "core/base/wording.h"
#include "core/measure/hf/hub.h"
#include "core/models/local/local_model.h"
#include "core/platform/files.h"
#include "core/platform/mapped_file.h"
#include "core/platform/partial_file.h"
#include "core/recipe/model_files/hub_cache.h"
#include "core/recipe/model_files/model_card.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace chunkscope {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t sha256Digits = 64;
constexpr std::size_t commitDigits = 40;
/// For any file but the weights. The largest tokenizers have 35 MB.
constexpr std::uintmax_t maxSmallFileBytes = std::uintmax_t{128} << 20U;

struct RemoteFile {
    std::string name;
    /// 0 if the hub does not say.
    std::uintmax_t bytes = 0;
    /// Names its content in the cache. For a large file, it is the content's SHA-256.
    std::string tag;
};

/// One commit of a model: the main branch's when this object is made.
class Download {
public:
    Download(std::string model, const Work& work)
        : model_(std::move(model)), work_(work), folder_(hf::repositoryFolder(model_)) {
        if (hf::isOffline())
            throw Error(ErrorCode::Network,
                        model_ + " is not whole in " + printable(hf::hubCache().string()) +
                            ", and HF_HUB_OFFLINE forbids downloading it.",
                        "Unset HF_HUB_OFFLINE, or give the model's folder.");
        work_.report("Looking up " + model_, 0);
        const HttpRequest request = hf::hubRequest(model_, "main", "config.json");
        const HttpResponse response = fetch(request, work_);
        if (response.status == 404)
            throw Error(ErrorCode::Option, model_ + " does not exist, or has no config.json.", "Check its name.");
        requireSuccess(request, response);
        config_ = response.body;
        encoder::parseConfig(config_);
        commit_ = hf::commitOf(response);
        snapshot_ = folder_ / "snapshots" / (commit_.empty() ? sha256(config_).substr(0, commitDigits) : commit_);
    }

    /// The tokenizer and the weights, unless they are here.
    std::vector<RemoteFile> largeFiles() const {
        std::vector<RemoteFile> files;
        const auto add = [&](const std::string& name) {
            if (isHere(name))
                return true;
            const std::optional<RemoteFile> file = lookUp(name);
            if (file)
                files.push_back(*file);
            return file.has_value();
        };
        if (!add("tokenizer.json") && !add("vocab.txt"))
            throw encoder::cannotRun("has no tokenizer.json or vocab.txt");
        if (!add(weightsFile))
            throw noWeights();
        return files;
    }

    std::uintmax_t bytesLeft(const RemoteFile& file) const {
        std::error_code error;
        const std::uintmax_t partial = fs::file_size(partialOf(file), error);
        const std::uintmax_t left = file.bytes - std::min(error ? 0 : partial, file.bytes);
        return fs::exists(blobOf(file), error) ? 0 : left;
    }

    void run() const {
        const std::vector<RemoteFile> files = largeFiles();
        if (!isHere("config.json")) {
            makeFolderOf(snapshot_ / "config.json");
            writeFile(snapshot_ / "config.json", config_);
        }
        // modules.json comes first, since it names the others.
        fetchIfOffered("modules.json");
        for (const std::string& name : modelCardFiles(snapshot_))
            fetchIfOffered(name);
        if (const std::string step = readModelCard(snapshot_).unsupportedStep; !step.empty())
            throw encoder::cannotRun("has " + step);

        std::uintmax_t total = 1;
        for (const RemoteFile& file : files)
            total += file.bytes;
        const std::string activity = "Downloading " + model_;
        std::uintmax_t done = 0;
        for (const RemoteFile& file : files) {
            fetchFile(file, [&](std::uintmax_t bytes) {
                work_.report(activity, std::min(static_cast<double>(done + bytes) / static_cast<double>(total), 1.0));
            });
            done += file.bytes;
        }
        hf::noteMainCommit(model_, commit_);
    }

private:
    using Progress = std::function<void(std::uintmax_t bytes)>;

    fs::path blobOf(const RemoteFile& file) const { return folder_ / "blobs" / file.tag; }
    /// Not the hub client's own `.incomplete`, which that locks in another way.
    fs::path partialOf(const RemoteFile& file) const {
        return folder_ / "blobs" / (file.tag + ".chunkscope.incomplete");
    }
    HttpRequest requestFor(const std::string& name) const {
        return hf::hubRequest(model_, commit_.empty() ? "main" : commit_, name);
    }

    bool isHere(const std::string& name) const {
        std::error_code ignored;
        return fs::is_regular_file(snapshot_ / name, ignored);
    }

    /// A failure shows when the file is written.
    static void makeFolderOf(const fs::path& file) {
        std::error_code ignored;
        fs::create_directories(file.parent_path(), ignored);
    }

    void requireSuccess(const HttpRequest& request, const HttpResponse& response) const {
        if (response.status == 401 || response.status == 403)
            throw hf::forbidden(ErrorCode::Network, model_, request.url, response.status);
        if (!response.ok())
            throw Error(ErrorCode::Network,
                        model_ + " could not be downloaded (HTTP " + std::to_string(response.status) + " from " +
                            publicUrl(request.url) + ").",
                        "Try again later; what has arrived is kept.");
    }

    static void requireWithinLimit(const std::string& name, std::uintmax_t bytes) {
        if (const std::uintmax_t limit = name == weightsFile ? maxWeightsBytes : maxSmallFileBytes; bytes > limit)
            throw oversizedFile(name, limit);
    }

    std::optional<RemoteFile> lookUp(const std::string& name) const {
        HttpRequest request = requestFor(name);
        request.headersOnly = true;
        HttpResponse response = fetch(request, work_);
        if (response.status == 404)
            return std::nullopt;
        requireSuccess(request, response);
        // For a large file the hub redirects to a store, and describes the file in headers of its own.
        const auto header = [&](const char* linked, const char* plain) {
            return response.headers[response.headers.contains(linked) ? linked : plain];
        };
        RemoteFile file{.name = name, .tag = header("x-linked-etag", "etag")};
        const std::string size = header("x-linked-size", "content-length");
        std::from_chars(size.data(), size.data() + size.size(), file.bytes);
        requireWithinLimit(name, file.bytes);
        std::erase(file.tag, '"');
        if ((file.tag.size() != sha256Digits && file.tag.size() != commitDigits) ||
            file.tag.find_first_not_of("0123456789abcdef") != std::string::npos)
            file.tag = sha256(snapshot_.filename().string() + name + file.tag).substr(0, commitDigits);
        return file;
    }

    void fetchIfOffered(const std::string& name) const {
        if (hf::isSettled(snapshot_, name))
            return;
        if (const std::optional<RemoteFile> file = lookUp(name))
            fetchFile(*file, [](std::uintmax_t) {});
        else
            hf::noteAbsent(snapshot_, name);
    }

    void fetchFile(const RemoteFile& file, const Progress& progress) const {
        const fs::path blob = blobOf(file);
        makeFolderOf(blob);
        PartialFile partial(partialOf(file), work_);
        std::error_code error;
        if (!fs::exists(blob, error)) {
            if (file.bytes == 0 || partial.size() < file.bytes)
                receive(file, partial, progress);
            if ((file.bytes > 0 && partial.size() != file.bytes) ||
                (file.tag.size() == sha256Digits && sha256(MappedFile(partial.path()).bytes()) != file.tag)) {
                partial.restart();
                throw Error(ErrorCode::Network,
                            "The " + file.name + " of " + model_ + " arrived damaged, and was removed.", "Try again.");
            }
            partial.commit(blob);
        }
        const fs::path link = snapshot_ / file.name;
        if (isHere(file.name))
            return;
        makeFolderOf(link);
        fs::remove(link, error);
        fs::create_symlink(blob.lexically_relative(link.parent_path()), link, error);
        // On a disk without symbolic links, the hub's clients keep the file itself in the snapshot.
        if (error && !isHere(file.name))
            if (fs::rename(blob, link, error); error)
                throw Error(ErrorCode::Io, "The file cannot be written: " + error.message() + ".",
                            "Check the folder's permissions.", link.string());
    }

    void receive(const RemoteFile& file, PartialFile& partial, const Progress& progress) const {
        HttpRequest request = requestFor(file.name);
        if (file.bytes == 0)
            partial.restart();
        std::uintmax_t bytes = partial.size();
        if (bytes > 0)
            request.headers["Range"] = "bytes=" + std::to_string(bytes) + '-';
        bool isFirst = true;
        request.sink = [&](int status, std::string_view part) {
            // A server that does not resume sends the whole file.
            if (std::exchange(isFirst, false) && status != 206) {
                partial.restart();
                bytes = 0;
            }
            requireWithinLimit(file.name, bytes += part.size());
            partial.append(part);
            progress(bytes);
        };
        requireSuccess(request, fetch(request, work_));
    }

    std::string model_;
    const Work& work_;
    fs::path folder_;
    std::string config_;
    /// Empty if the server, a mirror perhaps, does not say.
    std::string commit_;
    fs::path snapshot_;
};

} // namespace

std::uintmax_t bytesToDownload(const std::string& model, const Work& work) {
    const Download download(model, work);
    std::uintmax_t bytes = 0;
    for (const RemoteFile& file : download.largeFiles())
        bytes += download.bytesLeft(file);
    return bytes;
}

void downloadModel(const std::string& model, const Work& work) {
    Download(model, work).run();
}

} // namespace chunkscope
