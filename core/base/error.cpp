#include "core/base/error.h"

#include "core/base/wording.h"

#include <utility>

namespace chunkscope {

Error::Error(ErrorCode code, std::string cause, std::string remedy, std::string file)
    : code_(code), cause_(std::move(cause)), remedy_(std::move(remedy)), file_(std::move(file)),
      message_((file_.empty() ? "" : file_ + ": ") + cause_ + (remedy_.empty() ? "" : " " + remedy_)) {}

Error Error::in(const std::string& file) const {
    return file_.empty() ? Error(code_, cause_, remedy_, file) : *this;
}

Error limitError(std::string_view subject, std::size_t limit, std::string_view unit, std::string_view option) {
    return {ErrorCode::Limit,
            std::string(subject) + " is past the limit of " + grouped(limit) + " " + std::string(unit) + ".",
            "Raise it with --" + std::string(option) + "."};
}

} // namespace chunkscope
