#include "core/read/decode.h"

#include "core/base/error.h"

#include <fmt/core.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>

namespace chunkscope {

namespace {

constexpr std::string_view nameTheEncoding =
    "Name the file's encoding with --encoding, such as windows-1252 or utf-16le, or save it as UTF-8.";

icu::LocalUConverterPointer strictConverter(const std::string& name, ErrorCode ifUnknown) {
    UErrorCode status = U_ZERO_ERROR;
    icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
    if (U_FAILURE(status))
        throw Error(ifUnknown, fmt::format("There is no encoding \"{}\".", name), std::string(nameTheEncoding));
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    return converter;
}

std::string encodingOf(std::string_view bytes, std::string_view chosen, std::string_view declared) {
    if (!chosen.empty())
        return std::string(chosen);
    UErrorCode status = U_ZERO_ERROR;
    const std::string start(bytes.substr(0, 4));
    const char* marked = ucnv_detectUnicodeSignature(start.data(), static_cast<int>(start.size()), nullptr, &status);
    // ICU also takes ordinary letters such as "+/v8" for the marks of rarer encodings.
    if (marked != nullptr && std::string_view(marked).starts_with("UTF-") && std::string_view(marked) != "UTF-7")
        return marked;
    return declared.empty() ? "UTF-8" : std::string(declared);
}

} // namespace

std::string decodeText(std::string_view bytes, std::string_view chosen, std::string_view declared) {
    const std::string encoding = encodingOf(bytes, chosen, declared);
    const auto from = strictConverter(encoding, chosen.empty() ? ErrorCode::Encoding : ErrorCode::Option);
    const auto to = strictConverter("UTF-8", ErrorCode::Encoding);
    if (bytes.empty())
        return {};

    std::string text;
    text.reserve(bytes.size());
    std::array<char, 65536> buffer{};
    std::array<UChar, 4096> pivot{};
    UChar* pivotRead = pivot.data();
    UChar* pivotWritten = pivot.data();
    const char* source = bytes.data();
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    while (status == U_BUFFER_OVERFLOW_ERROR) {
        status = U_ZERO_ERROR;
        char* target = buffer.data();
        ucnv_convertEx(to.getAlias(), from.getAlias(), &target, buffer.data() + buffer.size(), &source,
                       bytes.data() + bytes.size(), pivot.data(), &pivotRead, &pivotWritten,
                       pivot.data() + pivot.size(), false, true, &status);
        text.append(buffer.data(), target);
    }
    if (U_FAILURE(status)) {
        auto length = static_cast<std::int8_t>(32);
        status = U_ZERO_ERROR;
        ucnv_getInvalidChars(from.getAlias(), buffer.data(), &length, &status);
        throw Error(ErrorCode::Encoding,
                    fmt::format("The byte at offset {} is not valid {}.", source - bytes.data() - length, encoding),
                    std::string(nameTheEncoding));
    }
    if (const std::size_t nul = text.find('\0'); nul != std::string::npos)
        throw Error(ErrorCode::Encoding,
                    fmt::format("There is a NUL at offset {}, so this is not {} text.", nul, encoding),
                    std::string(nameTheEncoding));
    if (text.starts_with("\uFEFF"))
        text.erase(0, 3);
    return text;
}

} // namespace chunkscope
