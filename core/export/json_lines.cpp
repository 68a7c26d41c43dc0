#include "core/export/json_lines.h"

#include "core/base/byte_lanes.h"
#include "core/base/utf8.h"
#include "core/export/fields.h"

#include <fmt/core.h>

namespace chunkscope {

namespace {

bool isPlainAscii(std::uint64_t bytes) {
    return (bytes & lanes::all) == 0 && lanes::between(bytes, ' ', '~') == lanes::all &&
           (lanes::between(bytes, '"', '"') | lanes::between(bytes, '\\', '\\')) == 0;
}

/// Beyond what JSON demands, escapes what a terminal obeys and what some readers take for the end of a line.
void append(std::string& line, std::string_view text) {
    line += '"';
    std::size_t copied = 0;
    for (std::size_t at = 0; at < text.size();) {
        while (at + lanes::count < text.size() && isPlainAscii(lanes::load(text, at)))
            at += lanes::count;
        const auto [c, size] = decodeAt(text, at);
        const bool control = c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0x2028 || c == 0x2029;
        if (control || c == '"' || c == '\\') {
            line.append(text, copied, at - copied).append(1, '\\');
            if (c == '\n' || c == '\t' || !control)
                line += c == '\n' ? 'n' : c == '\t' ? 't' : static_cast<char>(c);
            else
                line += fmt::format("u{:04x}", static_cast<unsigned>(c));
            copied = at + size;
        }
        at += size;
    }
    line.append(text, copied).append(1, '"');
}

void append(std::string& line, std::size_t number) {
    line += std::to_string(number);
}

void append(std::string& line, const std::optional<std::size_t>& number) {
    line += number ? std::to_string(*number) : "null";
}

void append(std::string& line, const RecordVerdict& verdict) {
    append(line.append(R"({"verdict":)"), verdict.verdict);
    append(line.append(R"(,"note":)"), verdict.note);
    append(line.append(R"(,"author":)"), verdict.author);
    line.append(R"(,"stale":)").append(verdict.stale ? "true}" : "false}");
}

void append(std::string& line, float number) {
    line += fmt::format("{}", number);
}

void append(std::string& line, const std::optional<RecordParent>& parent) {
    if (!parent) {
        line += "null";
        return;
    }
    append(line.append(R"({"id":)"), parent->id);
    append(line.append(R"(,"context":)"), parent->context);
    append(line.append(R"(,"text":)"), parent->text);
    append(line.append(R"(,"char_start":)"), parent->charStart);
    append(line.append(R"(,"char_end":)"), parent->charEnd);
    append(line.append(R"(,"token_count":)"), parent->tokenCount);
    line += '}';
}

template <class Item>
void append(std::string& line, const std::vector<Item>& items) {
    line += '[';
    for (const Item& item : items)
        append(line.append(&item == items.data() ? "" : ","), item);
    line += ']';
}

void append(std::string& line, const std::vector<RecordVerdict>& review) {
    if (review.empty())
        line += "null";
    else
        append<RecordVerdict>(line, review);
}

void append(std::string& line, const std::map<std::string, std::string>& pairs) {
    line += '{';
    for (const auto& [key, value] : pairs) {
        append(line.append(line.back() == '{' ? "" : ","), key);
        append(line.append(":"), value);
    }
    line += '}';
}

} // namespace

std::string jsonOf(FieldValue value) {
    std::string json;
    std::visit([&](const auto* field) { append(json, *field); }, value);
    return json;
}

std::string jsonLine(const Record& record, const std::vector<std::string>& fields) {
    std::string line = "{";
    for (const std::string& name : fields) {
        line.append(line.size() > 1 ? ",\"" : "\"").append(name).append("\":");
        std::visit([&](const auto* field) { append(line, *field); }, fieldOf(record, name));
    }
    return line + "}\n";
}

} // namespace chunkscope
