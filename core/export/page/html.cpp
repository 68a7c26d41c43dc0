#include "core/export/page/html.h"

#include "core/base/sha256.h"

#include <openssl/evp.h>

#include <algorithm>
#include <stdexcept>

namespace chunkscope::html {

std::string escaped(std::string_view text) {
    std::string markup;
    markup.reserve(text.size());
    for (const char byte : text) {
        switch (byte) {
        case '&':
            markup += "&amp;";
            break;
        case '<':
            markup += "&lt;";
            break;
        case '"':
            markup += "&quot;";
            break;
        case '\r': // A parser would turn a bare one into a line feed.
            markup += "&#13;";
            break;
        default:
            markup += byte;
        }
    }
    return markup;
}

std::string base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '\0');
    EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), reinterpret_cast<const unsigned char*>(bytes.data()),
                    static_cast<int>(bytes.size()));
    return text;
}

std::string scriptHash(std::string_view script) {
    const std::string hex = sha256(script);
    std::string digest;
    for (std::size_t at = 0; at < hex.size(); at += 2)
        digest += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
    return base64(digest);
}

std::string filled(std::string_view pattern,
                   std::initializer_list<std::pair<std::string_view, std::string_view>> parts) {
    std::string markup;
    for (std::size_t open = pattern.find("{{"); open != std::string_view::npos; open = pattern.find("{{")) {
        const std::size_t close = pattern.find("}}", open);
        const std::string_view name = pattern.substr(open + 2, close - open - 2);
        const auto* part = std::find_if(parts.begin(), parts.end(), [&](const auto& p) { return p.first == name; });
        if (part == parts.end())
            throw std::logic_error("A template has the unknown part " + std::string(name));
        markup.append(pattern.substr(0, open)).append(part->second);
        pattern.remove_prefix(close + 2);
    }
    return markup.append(pattern);
}

} // namespace chunkscope::html
