#include "core/export/fields.h"

#include "core/base/error.h"
#include "core/base/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace chunkscope {

namespace {

struct Field {
    std::string_view name;
    FieldValue (*value)(const Record& record);
};

template <auto member>
FieldValue valueOf(const Record& record) {
    return &(record.*member);
}

constexpr std::array<Field, 35> allFields{{
    {"id", valueOf<&Record::id>},
    {"doc_id", valueOf<&Record::docId>},
    {"index", valueOf<&Record::index>},
    {"text", valueOf<&Record::text>},
    {"context", valueOf<&Record::context>},
    {"char_start", valueOf<&Record::charStart>},
    {"char_end", valueOf<&Record::charEnd>},
    {"word_start", valueOf<&Record::wordStart>},
    {"word_end", valueOf<&Record::wordEnd>},
    {"size", valueOf<&Record::size>},
    {"shared", valueOf<&Record::shared>},
    {"unit", valueOf<&Record::unit>},
    {"max_size", valueOf<&Record::maxSize>},
    {"overlap", valueOf<&Record::overlap>},
    {"tokenizer", valueOf<&Record::tokenizer>},
    {"token_count", valueOf<&Record::tokenCount>},
    {"content_sha256", valueOf<&Record::contentSha256>},
    {"raw_sha256", valueOf<&Record::rawSha256>},
    {"text_sha256", valueOf<&Record::textSha256>},
    {"policy", valueOf<&Record::policy>},
    {"source", valueOf<&Record::source>},
    {"doc_title", valueOf<&Record::docTitle>},
    {"section", valueOf<&Record::section>},
    {"page", valueOf<&Record::page>},
    {"page_end", valueOf<&Record::pageEnd>},
    {"source_start", valueOf<&Record::sourceStart>},
    {"source_end", valueOf<&Record::sourceEnd>},
    {"content_type", valueOf<&Record::contentType>},
    {"language", valueOf<&Record::language>},
    {"findings", valueOf<&Record::findings>},
    {"review", valueOf<&Record::review>},
    {"metadata", valueOf<&Record::metadata>},
    {"ingested_at", valueOf<&Record::ingestedAt>},
    {"parent", valueOf<&Record::parent>},
    {"embedding", valueOf<&Record::embedding>},
}};

const Field& fieldNamed(std::string_view name) {
    const auto* found =
        std::find_if(allFields.begin(), allFields.end(), [&](const Field& f) { return f.name == name; });
    if (found == allFields.end())
        throw Error(ErrorCode::Option, fmt::format("A record has no field \"{}\".", name),
                    "For --fields, choose from " + joined(recordFields(), ", ") + ", embedding.");
    return *found;
}

} // namespace

const std::vector<std::string>& recordFields() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> list;
        list.reserve(allFields.size());
        for (const Field& field : allFields)
            if (field.name != "embedding")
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

FieldValue fieldOf(const Record& record, std::string_view name) {
    return fieldNamed(name).value(record);
}

} // namespace chunkscope
