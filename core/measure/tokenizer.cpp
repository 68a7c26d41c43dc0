#include "core/measure/tokenizer.h"

#include "core/measure/estimates.h"
#include "core/measure/openai_encodings.h"
#include "core/text/error.h"

#include <map>
#include <mutex>

namespace chunkscope {

std::shared_ptr<const Tokenizer> loadTokenizer(const std::string& name, const Work& /*work*/) {
    static std::mutex mutex;
    static std::map<std::string, std::shared_ptr<const Tokenizer>> loaded;
    const std::lock_guard lock(mutex);
    std::shared_ptr<const Tokenizer>& tokenizer = loaded[name];
    if (!tokenizer)
        tokenizer = encodingNamed(name);
    if (!tokenizer)
        tokenizer = estimateNamed(name);
    if (!tokenizer)
        throw Error(ErrorCode::Tokenizer, "There is no tokenizer named " + name + ".",
                    "Use cl100k_base, o200k_base, estimate-words or estimate-chars.");
    return tokenizer;
}

bool needsDownload(const std::string& /*name*/) {
    return false;
}

} // namespace chunkscope
