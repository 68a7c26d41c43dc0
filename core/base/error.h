#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>

namespace chunkscope {

/// What kind of thing went wrong, for programs. People read the cause and the remedy.
enum class ErrorCode {
    Io,          ///< a file cannot be read or written
    Encoding,    ///< bytes are not text in the encoding; the `encoding` option is the remedy
    Password,    ///< a password is missing or wrong; the `password` option is the remedy
    Damaged,     ///< a known format whose content is broken
    Unsupported, ///< a format or a feature that we do not read
    Limit,       ///< past one of the limits
    Option,      ///< wrong options, or a wrong recipe
    Tokenizer,   ///< a tokenizer cannot be found or used
    Network,     ///< a server is down, slow or wrong
};

/// The one exception of the library, apart from Cancelled. `what()` is "FILE: Cause. Remedy."
class Error : public std::exception {
public:
    /// `cause` and `remedy` are whole sentences.
    Error(ErrorCode code, std::string cause, std::string remedy, std::string file = {});

    ErrorCode code() const { return code_; }
    const std::string& cause() const { return cause_; }
    const std::string& remedy() const { return remedy_; }
    const std::string& file() const { return file_; }
    const char* what() const noexcept override { return message_.c_str(); }

    /// The same error about `file`, unless it already names one.
    Error in(const std::string& file) const;

private:
    ErrorCode code_;
    std::string cause_;
    std::string remedy_;
    std::string file_;
    std::string message_;
};

/// "`subject` is past the limit of 512 `unit`. Raise it with --`option`."
Error limitError(std::string_view subject, std::size_t limit, std::string_view unit, std::string_view option);

} // namespace chunkscope
