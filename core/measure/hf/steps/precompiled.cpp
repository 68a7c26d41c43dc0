#include "core/base/utf8.h"
#include "core/measure/hf/refusals.h"
#include "core/measure/hf/steps/normalizers.h"

#include <openssl/evp.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <optional>

namespace chunkscope::hf {
namespace {

/// From this size on, `tokenizers` looks up a grapheme's code points one by one, and not the grapheme.
constexpr std::size_t longGraphemeBytes = 6;

std::string fromBase64(std::string_view text) {
    std::string bytes(text.size(), '\0');
    const int size =
        EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                        reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
    if (size < 0)
        throw malformed("its precompiled_charsmap is not Base64");
    bytes.resize(size);
    return bytes;
}

std::uint32_t littleEndian(std::string_view bytes, std::size_t at) {
    std::uint32_t value = 0;
    for (std::size_t i = 4; i-- > 0;)
        value = value << 8U | static_cast<unsigned char>(bytes[at + i]);
    return value;
}

std::size_t graphemeEnd(std::string_view text, std::size_t at) {
    utf8proc_int32_t state = 0;
    for (Decoded last = decodeAt(text, at);;) {
        at += last.size;
        if (at == text.size())
            return at;
        const Decoded next = decodeAt(text, at);
        if (utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(last.point),
                                             static_cast<utf8proc_int32_t>(next.point), &state))
            return at;
        last = next;
    }
}

/// The table is the size of a trie, the trie as a Darts-clone double array, and replacements that each end in NUL.
class Precompiled final : public Normalizer {
public:
    explicit Precompiled(std::string_view table) {
        const std::size_t trieBytes = table.size() < 4 ? 0 : littleEndian(table, 0);
        if (trieBytes == 0 || trieBytes % 4 != 0 || trieBytes > table.size() - 4)
            throw malformed("its precompiled_charsmap is cut short");
        for (std::size_t at = 4; at < 4 + trieBytes; at += 4)
            units_.push_back(littleEndian(table, at));
        replacements_ = table.substr(4 + trieBytes);
        if (validUtf8(replacements_) != replacements_)
            throw malformed("its precompiled_charsmap is not UTF-8");
        for (char letter = ' '; letter <= '~'; ++letter)
            keptBytes_[static_cast<unsigned char>(letter)] = !find({&letter, 1});
    }

    bool leavesAlone(std::string_view text) const override {
        return std::all_of(text.begin(), text.end(), [&](unsigned char byte) { return keptBytes_[byte]; });
    }

    void apply(const TracedText& input, Ends /*ends*/, TracedText& output) const override {
        const std::string_view text = input.bytes();
        for (Span grapheme; grapheme.end < text.size();) {
            grapheme = {grapheme.end, graphemeEnd(text, grapheme.end)};
            if (grapheme.size() < longGraphemeBytes) {
                if (const auto replacement = find(grapheme.of(text))) {
                    output.replace(input, grapheme, *replacement);
                    continue;
                }
            }
            for (Span point{grapheme.start, grapheme.start}; point.end < grapheme.end;) {
                point = {point.end, point.end + decodeAt(text, point.end).size};
                output.replace(input, point, find(point.of(text)).value_or(point.of(text)));
            }
        }
    }

    bool isSteady(char32_t c) const override {
        const auto point = static_cast<utf8proc_int32_t>(c);
        // A jamo or a flag's half makes a long grapheme with its like, which comes to the same as being alone.
        return utf8proc_grapheme_break('a', point) && utf8proc_grapheme_break(point, 'a');
    }

    // CR LF is one grapheme.
    bool joinsSpaces() const override { return true; }

private:
    std::uint32_t unit(std::size_t index) const { return index < units_.size() ? units_[index] : 0; }
    static std::size_t childOffset(std::uint32_t unit) { return std::size_t{unit >> 10U} << ((unit & 0x200U) >> 6U); }

    /// The replacement for the shortest key that the bytes start with. It stands for all of them.
    std::optional<std::string_view> find(std::string_view bytes) const {
        constexpr std::uint32_t valueFlag = 0x80000000;
        constexpr std::uint32_t leafFlag = 0x100;
        std::size_t node = childOffset(unit(0));
        for (const char letter : bytes) {
            const auto byte = static_cast<unsigned char>(letter);
            const std::uint32_t child = unit(node ^= byte);
            if (byte == 0 || (child & (valueFlag | 0xFFU)) != byte)
                break;
            node ^= childOffset(child);
            if ((child & leafFlag) != 0) {
                const std::size_t at = unit(node) & ~valueFlag;
                if (at > replacements_.size() || isContinuation(replacements_[at]))
                    throw malformed("its precompiled_charsmap points outside itself");
                return replacements_.c_str() + at;
            }
        }
        return std::nullopt;
    }

    std::vector<std::uint32_t> units_;
    std::string replacements_;
    /// The printable ASCII characters that stay.
    std::array<bool, 256> keptBytes_{};
};

} // namespace

std::unique_ptr<Normalizer> precompiledNormalizer(std::string_view table) {
    return std::make_unique<Precompiled>(fromBase64(table));
}

} // namespace chunkscope::hf
