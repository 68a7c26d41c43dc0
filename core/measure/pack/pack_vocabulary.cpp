// Runs during the build: turns a .tiktoken file, whose lines are "BASE64 RANK", into the blocks of a Vocabulary and
// of its Seams.

#include "core/measure/openai/seams.h"
#include "core/measure/pieces/vocabulary.h"

#include <cstdio>
#include <fstream>

namespace {

std::string fromBase64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::uint32_t pending = 0;
    unsigned bits = 0;
    for (const char digit : text.substr(0, text.find('='))) {
        pending = pending << 6U | static_cast<std::uint32_t>(digits.find(digit));
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            bytes += static_cast<char>(pending >> bits);
        }
    }
    return bytes;
}

bool write(const char* file, const std::string& block) {
    std::ofstream output(file, std::ios::binary);
    if ((output << block).flush())
        return true;
    std::fprintf(stderr, "%s cannot be written.\n", file);
    return false;
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 4) {
        std::fputs("Usage: pack_vocabulary NAME.tiktoken VOCABULARY SEAMS\n", stderr);
        return 2;
    }
    std::ifstream input(argv[1]);
    std::vector<chunkscope::Vocabulary::Entry> entries;
    std::string token;
    for (std::uint32_t rank = 0; input >> token >> rank;)
        entries.push_back({fromBase64(token), rank});
    if (entries.empty() || !input.eof()) {
        std::fprintf(stderr, "%s cannot be read as a vocabulary.\n", argv[1]);
        return 1;
    }
    return write(argv[2], chunkscope::Vocabulary::pack(entries)) && write(argv[3], chunkscope::Seams::pack(entries))
               ? 0
               : 1;
}
