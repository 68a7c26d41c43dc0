#include "core/corpus/own_files.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/export/record.h"
#include "core/recipe/options.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <map>

namespace chunkscope {

namespace {

/// Enough for a CSV header, and for the head of a page or a Markdown export. Only JSON is read further.
constexpr std::size_t shortHeadSize = 8192;
constexpr std::size_t ownFilesNamed = 5;
/// A JSON object with so many recipe options is a recipe, even if a newer version has added others.
constexpr std::size_t optionsOfASavedRecipe = 20;

/// The members of the first JSON object in some bytes, which may end in the middle of it. Objects and arrays are empty.
class FirstObject {
public:
    explicit FirstObject(std::string_view head) {
        using Event = nlohmann::json::parse_event_t;
        std::string key;
        const auto note = [&](int depth, Event event, nlohmann::json& value) {
            if (depth == 1 && event == Event::key)
                members_[key = value.get<std::string>()];
            else if (depth == 1 && event == Event::value && value.is_primitive())
                members_[key] = value;
            return depth == 0 || (depth == 1 && event == Event::key);
        };
        std::ignore = nlohmann::json::parse(head, note, false);
    }

    std::size_t size() const { return members_.size(); }
    bool has(const char* key) const { return members_.contains(key); }
    bool hasAny(std::initializer_list<const char*> keys) const {
        return std::ranges::any_of(keys, [&](const char* key) { return has(key); });
    }
    nlohmann::json value(const char* key) const { return has(key) ? members_.at(key) : nlohmann::json(); }

    template <class Predicate>
    std::size_t countKeys(const Predicate& predicate) const {
        return std::ranges::count_if(members_, [&](const auto& member) { return predicate(member.first); });
    }

private:
    std::map<std::string, nlohmann::json> members_;
};

bool isRecipe(const FirstObject& object) {
    const std::size_t options = object.countKeys([](const std::string& key) {
        return std::ranges::find(allOptions(), key, &Option::name) != allOptions().end();
    });
    return options + 1 == object.size() || options >= optionsOfASavedRecipe;
}

bool isRecord(const FirstObject& object, std::string_view fileName) {
    const std::size_t fields = object.countKeys([](const std::string& key) {
        return key == "embedding" || std::ranges::find(recordFields(), key) != recordFields().end();
    });
    // Records with only such fields as `id` and `text` look like anybody's data, but for the name that we suggest.
    return fields == object.size() &&
           (fileName.ends_with(".chunks.jsonl") || (object.has("doc_id") && object.has("index")) ||
            object.hasAny({"content_sha256", "raw_sha256", "text_sha256", "char_start", "word_start", "token_count"}));
}

std::optional<OwnKind> kindOfJson(const FirstObject& object, std::string_view fileName) {
    if (object.value("format").is_number()) {
        if (object.value("kind") == "chunkscope-review")
            return OwnKind::Review;
        if (object.has("created_at") && object.has("recipe"))
            return OwnKind::Export;
        if (object.has("whole-folder") || (object.has("documents") && object.hasAny({"folder", "recipe", "questions"})))
            return OwnKind::Project;
        if (object.hasAny({"precision_omega", "trials", "recommended"}) || (object.has("hits") && object.has("prompt")))
            return OwnKind::Report;
        if (object.has("title") && object.has("steps"))
            return OwnKind::Lesson;
        if (isRecipe(object))
            return OwnKind::Recipe;
    }
    if (object.has("chunks_to_embed") || (object.has("recipe") && object.has("documents")))
        return OwnKind::Report;
    const bool isFactAlone = object.size() == (object.has("doc_id") ? 2 : 1);
    if ((object.has("evidence") && (isFactAlone || object.hasAny({"question", "spans"}))) ||
        (object.has("question") && object.has("candidates")))
        return OwnKind::Questions;
    return isRecord(object, fileName) ? std::optional(OwnKind::Export) : std::nullopt;
}

/// Spreadsheets may save it again with other separators, quotes and rows above the header.
bool hasReviewSheetHeader(std::string_view head) {
    constexpr int rowsSearched = 4;
    for (int row = 0; row < rowsSearched && !head.empty(); ++row) {
        std::string line(head.substr(0, head.find('\n')));
        head.remove_prefix(std::min(line.size() + 1, head.size()));
        std::erase(line, '"');
        std::ranges::replace_if(line, [](char c) { return c == ';' || c == '\t'; }, ',');
        const std::vector<std::string> columns = commaSeparated(asciiLower(validUtf8(line)));
        const auto has = [&](std::string_view name) {
            return std::ranges::any_of(columns, [&](const std::string& column) {
                return column == name || column.starts_with(std::string(name) + " (");
            });
        };
        if (has("verdict") && has("reviewer") && has("place"))
            return true;
    }
    return false;
}

std::string_view withoutLeadingBlanks(std::string_view head) {
    head.remove_prefix(head.starts_with("\uFEFF") ? 3 : 0);
    return head.substr(std::min(head.find_first_not_of(" \t\r\n"), head.size()));
}

} // namespace

std::optional<OwnKind> ownKindOf(std::string_view fileName, std::string_view head) {
    if (asciiLower(fileName).ends_with(projectEnding))
        return OwnKind::Project;
    head = withoutLeadingBlanks(head.substr(0, ownFileHeadSize));
    if (head.starts_with('{'))
        return kindOfJson(FirstObject(head), fileName);
    head = head.substr(0, shortHeadSize);
    const auto holds = [&](std::string_view text) { return head.find(text) != std::string_view::npos; };
    if ((head.starts_with('<') && holds(R"(<meta name="generator" content="Chunkscope)")) ||
        (head.starts_with("# ") && holds("\n- Document: ") && holds("\n- SHA-256 of the cleaned text: ")) ||
        hasReviewSheetHeader(head))
        return OwnKind::Export;
    return std::nullopt;
}

std::optional<OwnKind> ownKindOf(const std::filesystem::path& file) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored))
        return std::nullopt;
    std::ifstream stream(file, std::ios::binary);
    std::string head;
    const auto readUpTo = [&](std::size_t size) {
        const std::size_t before = head.size();
        head.resize(size);
        stream.read(head.data() + before, static_cast<std::streamsize>(size - before));
        head.resize(before + static_cast<std::size_t>(stream.gcount()));
    };
    readUpTo(shortHeadSize);
    if (stream && withoutLeadingBlanks(head).starts_with('{'))
        readUpTo(ownFileHeadSize);
    return ownKindOf(file.filename().string(), head);
}

std::string_view describe(OwnKind kind) {
    switch (kind) {
    case OwnKind::Project:
        return "a project";
    case OwnKind::Recipe:
        return "a recipe";
    case OwnKind::Questions:
        return "a question file";
    case OwnKind::Export:
        return "an export";
    case OwnKind::Review:
        return "a review";
    case OwnKind::Report:
        return "a report";
    case OwnKind::Lesson:
        return "a lesson";
    }
    return {};
}

std::string leftOutNotice(const std::vector<OwnFile>& files) {
    if (files.empty())
        return {};
    std::vector<std::string> names;
    for (const OwnFile& file : std::span(files).first(std::min(files.size(), ownFilesNamed)))
        names.push_back(file.docId + " (" + std::string(describe(file.kind)) + ")");
    if (files.size() > names.size())
        names.push_back("and " + grouped(files.size() - names.size()) + " more");
    return "Left out " + counted(files.size(), "file") + " of Chunkscope's own, which " +
           (files.size() == 1 ? "is not a document: " : "are not documents: ") + joined(names, ", ") + ".";
}

} // namespace chunkscope
