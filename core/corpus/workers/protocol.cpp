#include "core/corpus/workers/protocol.h"

#include <algorithm>

namespace chunkscope::workers {

std::string errorToBytes(const Error& error) {
    return static_cast<char>(error.code()) + error.file() + '\0' + error.remedy() + '\0' + error.cause();
}

Error errorFromBytes(std::string_view bytes) {
    const auto code = static_cast<ErrorCode>(bytes.at(0));
    bytes.remove_prefix(1);
    const auto takeField = [&] {
        std::string field(bytes.substr(0, bytes.find('\0')));
        bytes.remove_prefix(std::min(field.size() + 1, bytes.size()));
        return field;
    };
    std::string file = takeField();
    std::string remedy = takeField();
    return {code, std::string(bytes), std::move(remedy), std::move(file)};
}

std::string progressToBytes(const Progress& progress) {
    return std::string(reinterpret_cast<const char*>(&progress.done), sizeof progress.done) + progress.activity;
}

Progress progressFromBytes(std::string_view bytes) {
    Progress progress{.activity = std::string(bytes.substr(sizeof(double)))};
    bytes.copy(reinterpret_cast<char*>(&progress.done), sizeof progress.done);
    return progress;
}

} // namespace chunkscope::workers
