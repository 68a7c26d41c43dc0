#include "core/lessons/bundled.h"

namespace chunkscope {

namespace embedded {
std::map<std::string_view, std::string_view> lessons();
std::map<std::string_view, std::string_view> samples();
} // namespace embedded

std::shared_ptr<const Source> bundledSample(std::string_view name) {
    const auto samples = embedded::samples();
    const auto found = samples.find(name);
    if (found == samples.end())
        return nullptr;
    return std::make_shared<Source>(Source{std::string(name), std::string(found->second)});
}

bool isBundledSample(const Source& source) {
    const auto sample = source.path.empty() ? bundledSample(source.name) : nullptr;
    return sample && sample->bytes == source.bytes;
}

const std::map<std::string_view, std::string_view>& bundledLessonFiles() {
    static const auto files = embedded::lessons();
    return files;
}

} // namespace chunkscope
