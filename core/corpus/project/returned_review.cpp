#include "core/corpus/project/returned_review.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/export/formats/csv_writer.h"
#include "core/read/containers/csv.h"
#include "core/read/decode.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <array>
#include <set>

namespace chunkscope {

namespace {

constexpr std::size_t quoteLength = 80;
constexpr std::size_t strangersNamed = 3;

/// Gives a row's or an entry's value by its name, or nothing.
using Values = std::function<std::string(const char* name)>;

Error notAReview() {
    return {ErrorCode::Damaged, "This is not a review: no review page saved it, and it has no \"verdict\" column.",
            "Choose the file that \"Download review\" saved, or the exported CSV with its header row."};
}

/// Also the words that people write who have not read which are allowed.
std::optional<Judgement> judgementMeant(std::string_view cell) {
    std::string word = asciiLower(trimmed(cell));
    word.erase(word.find_last_not_of(".!") + 1);
    constexpr std::array<std::string_view, 8> approvals{"ok", "okay", "yes", "y", "good", "fine", "✓", "✔"};
    return std::ranges::count(approvals, word) > 0 ? Judgement::Accept : judgementNamed(word);
}

/// The rows of a file that cannot be imported, so that all can be mended in one go.
class BadRows {
public:
    void add(const std::string& where, const Error& error) {
        causes_.push_back(where + ": " + error.cause());
        if (std::ranges::count(remedies_, error.remedy()) == 0)
            remedies_.push_back(error.remedy());
    }

    void throwIfAny() const {
        if (causes_.size() == 1)
            throw Error(ErrorCode::Damaged, causes_[0], remedies_[0]);
        if (causes_.size() > 1)
            throw Error(ErrorCode::Damaged,
                        "Nothing was imported, because " + counted(causes_.size(), "verdict") + " cannot be read.\n" +
                            joined(causes_, "\n"),
                        joined(remedies_, " "));
    }

private:
    std::vector<std::string> causes_;
    std::vector<std::string> remedies_;
};

void addVerdict(std::vector<ReturnedVerdict>& verdicts, BadRows& bad, const Values& value,
                const std::string& where) try {
    const std::optional<Judgement> judgement = judgementMeant(value("verdict"));
    if (!judgement)
        throw Error(ErrorCode::Damaged, "\"" + excerpt(value("verdict"), 40) + "\" is not a verdict.",
                    "Write accept, flag or exclude, and other words as a note.");
    const std::string note(trimmed(value("note")));
    if (*judgement == Judgement::None && note.empty())
        return;
    const std::string place = value("place");
    const std::string text = value("text");
    if (place.empty() && text.empty())
        throw Error(ErrorCode::Damaged, "The verdict has neither a \"place\" nor a \"text\".",
                    "Keep the place of each chunk as it was exported.");
    verdicts.push_back({value("doc_id"),
                        value("raw_sha256"),
                        {place.empty() ? anchorOfQuote(text, value("context")) : anchorFromPlace(place),
                         *judgement,
                         note,
                         collapsed(value("reviewer")),
                         {excerpt(text.empty() ? value("quote") : text, quoteLength)}}});
} catch (const Error& error) {
    bad.add(where, error);
}

std::vector<ReturnedVerdict> fromPage(const std::string& text) {
    const auto json = nlohmann::json::parse(text, nullptr, false);
    if (json.is_discarded())
        throw Error(ErrorCode::Damaged, "The file is not whole, valid JSON.", "Download the review again.");
    const auto member = [](const nlohmann::json& object, const char* name) -> const nlohmann::json& {
        static const nlohmann::json none;
        return object.contains(name) ? object[name] : none;
    };
    if (member(json, "kind") != "chunkscope-review" || !member(json, "format").is_number())
        throw notAReview();
    if (json["format"] > returnedReviewFormat)
        throw Error(ErrorCode::Unsupported,
                    fmt::format("The review has format {}, and this version reads up to {}.", json["format"].dump(),
                                returnedReviewFormat),
                    "Import it with a newer Chunkscope.");
    if (!member(json, "verdicts").is_array())
        throw notAReview();

    std::vector<ReturnedVerdict> verdicts;
    BadRows bad;
    std::size_t number = 0;
    for (const nlohmann::json& entry : json["verdicts"]) {
        const auto value = [&](const char* name) {
            const nlohmann::json& found = member(std::string_view(name) == "reviewer" ? json : entry, name);
            return found.is_string() ? found.get<std::string>() : std::string();
        };
        addVerdict(verdicts, bad, value, "Entry " + grouped(++number));
    }
    bad.throwIfAny();
    return verdicts;
}

std::vector<ReturnedVerdict> fromSheet(const std::string& text) {
    std::map<std::string, std::size_t, std::less<>> columns;
    std::vector<ReturnedVerdict> verdicts;
    BadRows bad;
    std::set<std::string> names;
    std::size_t number = 0;
    for (const CsvRow& row : parseCsv(text)) {
        ++number;
        if (!columns.contains("verdict")) {
            columns.clear();
            for (std::size_t column = 0; column < row.cells.size(); ++column) {
                // A heading may explain itself: "verdict (accept, flag or exclude)".
                const std::string& heading = row.cells[column];
                columns.emplace(asciiLower(trimmed(heading.substr(0, heading.find('(')))), column);
            }
            continue;
        }
        const auto value = [&](const char* name) {
            const auto column = columns.find(name);
            return column == columns.end() || column->second >= row.cells.size()
                       ? std::string()
                       : std::string(unguardedCell(row.cells[column->second]));
        };
        names.insert(collapsed(value("reviewer")));
        addVerdict(verdicts, bad, value, fmt::format("Row {} (line {})", number, row.line));
    }
    if (!columns.contains("verdict"))
        throw notAReview();
    bad.throwIfAny();
    // A person who fills in a sheet alone signs it once.
    names.erase("");
    if (names.size() == 1)
        for (ReturnedVerdict& returned : verdicts)
            returned.verdict.author = *names.begin();
    return verdicts;
}

ProjectDocument* documentOf(Project& project, const ReturnedVerdict& returned) {
    if (ProjectDocument* named = project.find(returned.docId))
        return named;
    const auto only = [&](const auto& fits) -> ProjectDocument* {
        return std::ranges::count_if(project.documents, fits) == 1 ? &*std::ranges::find_if(project.documents, fits)
                                                                   : nullptr;
    };
    const auto hasHash = [&](const ProjectDocument& d) { return !d.sha256.empty() && d.sha256 == returned.rawSha256; };
    const auto hasName = [&](const ProjectDocument& d) {
        return returned.docId.empty() || d.id.ends_with("/" + returned.docId) || returned.docId.ends_with("/" + d.id);
    };
    ProjectDocument* same = only(hasHash);
    return same != nullptr ? same : only(hasName);
}

} // namespace

std::vector<ReturnedVerdict> readReturnedReview(const std::filesystem::path& file, std::string_view encoding) try {
    const std::string bytes = readFile(file);
    if (bytes.starts_with("PK\3\4"))
        throw Error(ErrorCode::Unsupported, "This is a workbook or an archive, not CSV.",
                    "In the spreadsheet, save it as \"CSV UTF-8\".");
    const std::string text = decodeText(bytes, encoding);
    return trimmed(text).starts_with('{') ? fromPage(text) : fromSheet(text);
} catch (const Error& error) {
    if (error.code() == ErrorCode::Encoding)
        throw Error(error.code(), error.cause(), "Save it as \"CSV UTF-8\". Or: " + error.remedy(), file.string());
    throw error.in(file.string());
}

ImportSummary importVerdicts(Project& project, const std::vector<ReturnedVerdict>& verdicts) {
    ImportSummary summary;
    for (const ReturnedVerdict& returned : verdicts) {
        ProjectDocument* document = documentOf(project, returned);
        if (document == nullptr) {
            ++summary.strangers[returned.docId];
            continue;
        }
        const MergeCounts counts = mergeVerdicts(document->review, {returned.verdict});
        summary.counts.added += counts.added;
        summary.counts.replaced += counts.replaced;
        summary.counts.unchanged += counts.unchanged;
    }
    return summary;
}

std::string ImportSummary::text() const {
    std::string said = "Imported " + counted(counts.added + counts.replaced, "verdict");
    if (counts.replaced > 0)
        said += ", of which " + grouped(counts.replaced) + " replaced what the same reviewer had said";
    if (counts.unchanged > 0)
        said += "; " + grouped(counts.unchanged) + (counts.unchanged == 1 ? " was" : " were") + " here already";
    if (strangers.empty())
        return said + ".";
    std::size_t passedOver = 0;
    std::vector<std::string> names;
    for (const auto& [docId, count] : strangers) {
        passedOver += count;
        if (names.size() <= strangersNamed)
            names.push_back(names.size() == strangersNamed ? "…" : docId.empty() ? "no doc_id" : docId);
    }
    return fmt::format("{}. Passed over {} for {} that the project does not have: {}.", said,
                       counted(passedOver, "verdict"), counted(strangers.size(), "document"), joined(names, ", "));
}

} // namespace chunkscope
