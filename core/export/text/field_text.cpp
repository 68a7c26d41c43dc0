#include "core/export/text/field_text.h"

#include "core/base/wording.h"

#include <fmt/core.h>

namespace chunkscope {

namespace {

struct AsText {
    std::string_view listSeparator;

    std::string operator()(const std::string* text) const { return *text; }
    std::string operator()(const std::size_t* number) const { return std::to_string(*number); }
    std::string operator()(const std::optional<std::size_t>* number) const {
        return *number ? std::to_string(**number) : "";
    }
    std::string operator()(const std::vector<std::string>* list) const { return joined(*list, listSeparator); }
    std::string operator()(const std::map<std::string, std::string>* pairs) const {
        return pairs->empty() ? "" : jsonOf(pairs);
    }
    std::string operator()(const std::optional<RecordParent>* parent) const { return *parent ? jsonOf(parent) : ""; }
    std::string operator()(const std::vector<float>* vector) const { return jsonOf(vector); }
    std::string operator()(const std::vector<RecordVerdict>* review) const {
        std::string lines;
        for (const RecordVerdict& verdict : *review)
            lines.append(lines.empty() ? "" : "\n").append(verdictText(verdict));
        return lines;
    }
};

} // namespace

std::string fieldText(const Record& record, std::string_view name) {
    return std::visit(AsText{name == "section" ? " > " : ", "}, fieldOf(record, name));
}

std::string verdictText(const RecordVerdict& verdict) {
    return fmt::format("{}{}{}{}{}{}", verdict.author, verdict.author.empty() ? "" : ": ",
                       verdict.verdict.empty() ? "note" : verdict.verdict, verdict.stale ? " (stale)" : "",
                       verdict.note.empty() ? "" : " – ", verdict.note);
}

std::string parentText(const Record& record) {
    const auto& parent = record.parent;
    return !parent ? ""
                   : fmt::format("characters {} to {}, {}", grouped(parent->charStart), grouped(parent->charEnd),
                                 counted(parent->tokenCount, "token"));
}

std::string pagesText(const Record& record) {
    if (!record.page)
        return {};
    return record.pageEnd > record.page ? fmt::format("pp. {}–{}", *record.page, *record.pageEnd)
                                        : fmt::format("p. {}", *record.page);
}

} // namespace chunkscope
