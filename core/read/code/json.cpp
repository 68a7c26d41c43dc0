#include "core/read/code/json.h"

#include "core/base/utf8.h"
#include "core/read/code/source_code.h"
#include "core/read/decode.h"

#include <charconv>
#include <optional>

namespace chunkscope {

namespace {

constexpr std::size_t escapeSize = 6;

std::optional<char32_t> escapedUnit(std::string_view text) {
    std::uint32_t unit = 0;
    if (text.size() < escapeSize || !text.starts_with("\\u") ||
        std::from_chars(text.data() + 2, text.data() + escapeSize, unit, 16).ptr != text.data() + escapeSize)
        return std::nullopt;
    return unit;
}

bool mustStayEscaped(char32_t c) {
    return c < ' ' || c == '"' || c == '\\' || (c >= 0x7F && c <= 0x9F) || c == 0x2028 || c == 0x2029 || c == 0xFEFF;
}

Document readJson(const Source& source, const ReadOptions& options, const Work& work) {
    std::string text = decodeText(source.bytes, options.encoding);
    work.report("Reading JSON", 0.3);
    text = withEscapesAsLetters(std::move(text));
    work.report("Reading JSON", 0.6);
    std::vector<std::string> warnings = removePictureData(text);
    Document document = codeDocument(std::move(text), "json");
    document.warnings = std::move(warnings);
    return document;
}

} // namespace

Format jsonFormat() {
    return {"json", "JSON", {".json", ".jsonl", ".ndjson", ".jsonc", ".geojson"}, nullptr, readJson};
}

std::string withEscapesAsLetters(std::string json) {
    // A letter is never longer than its escape, so the text is rewritten in place.
    std::size_t written = 0;
    const auto put = [&](std::string_view part) {
        std::char_traits<char>::move(json.data() + written, part.data(), part.size());
        written += part.size();
    };
    for (std::string_view rest = json; !rest.empty();) {
        std::size_t taken = std::min(rest.find('\\'), rest.size());
        if (taken > 0) {
            put(rest.substr(0, taken));
        } else if (const std::optional<char32_t> unit = escapedUnit(rest); unit && !mustStayEscaped(*unit)) {
            const char32_t low = escapedUnit(rest.substr(escapeSize)).value_or(0);
            const bool isPair = *unit >> 10U == 0x36 && low >> 10U == 0x37;
            std::string letter;
            appendUtf8(letter, isPair                 ? 0x10000 + ((*unit & 0x3FFU) << 10U) + (low & 0x3FFU)
                               : *unit >> 11U == 0x1B ? 0xFFFD
                                                      : *unit);
            put(letter);
            taken = isPair ? 2 * escapeSize : escapeSize;
        } else {
            taken = std::min<std::size_t>(2, rest.size());
            put(rest.starts_with("\\/") ? "/" : rest.substr(0, taken));
        }
        rest.remove_prefix(taken);
    }
    json.resize(written);
    return json;
}

} // namespace chunkscope
