#include "core/measure/tokenizer.h"

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/measure/added_tokenizers.h"
#include "core/measure/estimates.h"
#include "core/measure/hf/hub.h"
#include "core/measure/hf/tokenizer_file.h"
#include "core/measure/hf/vocab_file.h"
#include "core/measure/openai/openai_encodings.h"
#include "core/platform/files.h"
#include "core/recipe/model_files/hub_cache.h"

#include <map>
#include <mutex>

namespace chunkscope {

namespace fs = std::filesystem;

namespace {

using hf::hubPrefix;
using Shared = std::shared_ptr<const Tokenizer>;

/// Keeps `fresh` under the key unless one is there already, and gives what is kept, which may be null.
Shared kept(const std::string& key, const Shared& fresh = nullptr) {
    static std::mutex mutex;
    static std::map<std::string, Shared> all;
    const std::lock_guard lock(mutex);
    if (fresh)
        all.emplace(key, fresh);
    const auto found = all.find(key);
    return found != all.end() ? found->second : nullptr;
}

/// A file that has been saved again is another tokenizer.
std::string versionOf(const fs::path& file) {
    std::error_code ignored;
    return fs::absolute(file, ignored).string() + '\0' + std::to_string(fs::file_size(file, ignored)) + ' ' +
           std::to_string(fs::last_write_time(file, ignored).time_since_epoch().count());
}

Shared fromFile(const fs::path& file, const Work& work) {
    const bool isVocabulary = file.filename() == "vocab.txt";
    const fs::path settings = file.parent_path() / "tokenizer_config.json";
    const std::string key = versionOf(file) + (isVocabulary ? versionOf(settings) : "");
    if (Shared known = kept(key))
        return known;
    work.report("Loading the tokenizer", 0);
    try {
        std::string bytes = readFile(file);
        if (std::error_code ignored; isVocabulary)
            bytes = hf::tokenizerFileOf(bytes, fs::exists(settings, ignored) ? readFile(settings) : "");
        return kept(key, hf::parseTokenizer(bytes));
    } catch (const Error& error) {
        throw error.in(file.string());
    }
}

/// Older models have a vocab.txt and no tokenizer.json.
Shared fromFolder(const fs::path& folder, const Work& work) {
    std::error_code ignored;
    const bool isOld = !fs::exists(folder / "tokenizer.json", ignored) && fs::exists(folder / "vocab.txt", ignored);
    return fromFile(folder / (isOld ? "vocab.txt" : "tokenizer.json"), work);
}

Shared fromHub(const std::string& name, const Work& work) {
    const std::string model = name.substr(hubPrefix.size());
    if (const std::optional<fs::path> snapshot = hf::cachedTokenizer(model))
        return fromFolder(*snapshot, work);
    try {
        return hf::downloadTokenizer(model, work);
    } catch (const Error& error) {
        throw error.in(name);
    }
}

} // namespace

Shared loadTokenizer(const std::string& name, const Work& work) {
    if (Shared known = kept(name))
        return known;
    if (const Shared encoding = encodingNamed(name))
        return kept(name, encoding);
    if (const Shared estimate = estimateNamed(name))
        return kept(name, estimate);
    if (name.starts_with(hubPrefix))
        return kept(name, fromHub(name, work));
    std::error_code ignored;
    if (!fs::exists(name, ignored))
        throw Error(ErrorCode::Tokenizer, "There is no tokenizer or file named " + printable(name) + ".",
                    "Use cl100k_base, o200k_base, estimate-words, estimate-chars, hf:OWNER/MODEL or the path of a "
                    "tokenizer.json.");
    return fs::is_directory(name, ignored) ? fromFolder(name, work) : fromFile(name, work);
}

bool registerTokenizer(const std::string& name, const Shared& tokenizer) {
    if (name.starts_with(hubPrefix) || kept(name) || encodingNamed(name) || estimateNamed(name))
        return false;
    kept(name, tokenizer);
    return true;
}

bool needsDownload(const std::string& name) {
    if (!name.starts_with(hubPrefix) || kept(name) || hf::isOffline())
        return false;
    try {
        return !hf::cachedTokenizer(name.substr(hubPrefix.size()));
    } catch (const Error&) {
        // Loading will fail in the same way, before it goes anywhere.
        return false;
    }
}

} // namespace chunkscope
