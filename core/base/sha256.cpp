#include "core/base/sha256.h"

#include <openssl/evp.h>

#include <array>
#include <new>

namespace chunkscope {

std::string sha256(std::string_view bytes) {
    std::array<unsigned char, 32> digest{};
    if (EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_sha256(), nullptr) != 1)
        throw std::bad_alloc();
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hex;
    for (const unsigned char byte : digest)
        hex.append({digits[byte / 16], digits[byte % 16]});
    return hex;
}

} // namespace chunkscope
