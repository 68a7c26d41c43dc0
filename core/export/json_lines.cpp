#include "core/export/json_lines.h"

#include "core/text/byte_lanes.h"
#include "core/text/error.h"
#include "core/text/utf8.h"
#include "core/text/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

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

template <class Item>
void append(std::string& line, const std::vector<Item>& items) {
    line += '[';
    for (const Item& item : items)
        append(line.append(&item == items.data() ? "" : ","), item);
    line += ']';
}

void append(std::string& line, const std::map<std::string, std::string>& pairs) {
    line += '{';
    for (const auto& [key, value] : pairs) {
        append(line.append(line.back() == '{' ? "" : ","), key);
        append(line.append(":"), value);
    }
    line += '}';
}

struct Field {
    std::string_view name;
    void (*write)(std::string& line, const Record& record);
};

template <auto member>
void appendMember(std::string& line, const Record& record) {
    append(line, record.*member);
}

void appendReview(std::string& line, const Record& record) {
    if (record.review.empty())
        line += "null";
    else
        append(line, record.review);
}

constexpr std::array<Field, 33> allFields{{
    {"id", appendMember<&Record::id>},
    {"doc_id", appendMember<&Record::docId>},
    {"index", appendMember<&Record::index>},
    {"text", appendMember<&Record::text>},
    {"context", appendMember<&Record::context>},
    {"char_start", appendMember<&Record::charStart>},
    {"char_end", appendMember<&Record::charEnd>},
    {"word_start", appendMember<&Record::wordStart>},
    {"word_end", appendMember<&Record::wordEnd>},
    {"size", appendMember<&Record::size>},
    {"shared", appendMember<&Record::shared>},
    {"unit", appendMember<&Record::unit>},
    {"max_size", appendMember<&Record::maxSize>},
    {"overlap", appendMember<&Record::overlap>},
    {"tokenizer", appendMember<&Record::tokenizer>},
    {"token_count", appendMember<&Record::tokenCount>},
    {"content_sha256", appendMember<&Record::contentSha256>},
    {"raw_sha256", appendMember<&Record::rawSha256>},
    {"text_sha256", appendMember<&Record::textSha256>},
    {"policy", appendMember<&Record::policy>},
    {"source", appendMember<&Record::source>},
    {"doc_title", appendMember<&Record::docTitle>},
    {"section", appendMember<&Record::section>},
    {"page", appendMember<&Record::page>},
    {"page_end", appendMember<&Record::pageEnd>},
    {"source_start", appendMember<&Record::sourceStart>},
    {"source_end", appendMember<&Record::sourceEnd>},
    {"content_type", appendMember<&Record::contentType>},
    {"language", appendMember<&Record::language>},
    {"findings", appendMember<&Record::findings>},
    {"review", appendReview},
    {"metadata", appendMember<&Record::metadata>},
    {"ingested_at", appendMember<&Record::ingestedAt>},
}};

const Field& fieldNamed(std::string_view name) {
    const auto* found =
        std::find_if(allFields.begin(), allFields.end(), [&](const Field& f) { return f.name == name; });
    if (found == allFields.end())
        throw Error(ErrorCode::Option, fmt::format("A record has no field \"{}\".", name),
                    "For --fields, choose from " + joined(recordFields(), ", ") + ".");
    return *found;
}

} // namespace

const std::vector<std::string>& recordFields() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> list;
        list.reserve(allFields.size());
        for (const Field& field : allFields)
            list.emplace_back(field.name);
        return list;
    }();
    return names;
}

void checkRecordFields(const std::vector<std::string>& fields) {
    for (const std::string& name : fields) {
        fieldNamed(name);
        if (std::count(fields.begin(), fields.end(), name) > 1)
            throw Error(ErrorCode::Option, fmt::format("--fields names \"{}\" twice.", name), "Name each field once.");
    }
}

std::string jsonLine(const Record& record, const std::vector<std::string>& fields) {
    std::string line = "{";
    for (const std::string& name : fields) {
        line.append(line.size() > 1 ? ",\"" : "\"").append(name).append("\":");
        fieldNamed(name).write(line, record);
    }
    return line + "}\n";
}

} // namespace chunkscope
