#include "core/retrieval/questions/question_lists.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/containers/csv.h"
#include "core/retrieval/questions/json_lines_input.h"
#include "core/text/letters.h"
#include "core/text/lines.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace chunkscope {

namespace {

/// What logs and spreadsheets call the questions, the surest first.
constexpr std::array<std::string_view, 15> questionLabels{
    "question",    "questions",    "query",      "queries",    "question text", "user question", "search query", "q",
    "search term", "search terms", "user query", "query text", "user input",    "prompt",        "text"};
/// A title and a few notes may stand above a table's header.
constexpr std::size_t mostRowsAboveHeader = 10;

/// Which of the names is the questions', if any.
std::optional<std::size_t> questionField(const std::vector<std::string>& names) {
    for (const std::string_view label : questionLabels)
        for (std::size_t i = 0; i < names.size(); ++i) {
            std::string name = asciiLower(names[i]);
            std::replace_if(name.begin(), name.end(), [](char c) { return c == '_' || c == ':' || c == '*'; }, ' ');
            if (collapsed(name) == label)
                return i;
        }
    return std::nullopt;
}

bool hasLetterOrDigit(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); at += decodeAt(text, at).size)
        if (isWordCharacter(decodeAt(text, at).point))
            return true;
    return false;
}

void addBare(std::vector<Question>& questions, std::string_view wording, std::size_t line) {
    if (hasLetterOrDigit(wording))
        questions.push_back(
            {.question = collapsed(wording), .confirmed = false, .origin = Origin::Imported, .line = line});
}

/// Drops "- ", "12. ", "3) " and the like from the start.
std::string_view withoutListMark(std::string_view line) {
    const std::size_t space = line.find_first_of(" \t");
    if (space == std::string_view::npos)
        return line;
    const std::string_view mark = line.substr(0, space);
    const std::size_t digits = mark.find_first_not_of("0123456789");
    const bool isNumber = digits > 0 && digits == mark.size() - 1 && (mark.back() == '.' || mark.back() == ')');
    const bool isBullet = mark == "-" || mark == "*" || mark == "•" || mark.find_first_not_of('#') == mark.npos;
    return isNumber || isBullet ? trimmed(line.substr(space)) : line;
}

/// What follows "Q:" or "Question:", if the line opens with one.
std::optional<std::string_view> afterQuestionLabel(std::string_view line) {
    for (const std::string_view label : {"q:", "question:"})
        if (asciiLower(line.substr(0, label.size())) == label)
            return line.substr(label.size());
    return std::nullopt;
}

std::vector<Question> fromLines(std::string_view text) {
    std::vector<Question> all;
    std::vector<Question> labelled;
    bool hasAnswers = false;
    std::size_t number = 0;
    forEachLine(text, {0, text.size()}, [&](Span span) {
        const std::string_view line = withoutListMark(trimmed(span.of(text)));
        const std::string start = asciiLower(line.substr(0, line.find(':') + 1));
        const auto asked = afterQuestionLabel(line);
        hasAnswers = hasAnswers || start == "a:" || start == "answer:";
        ++number;
        if (asked)
            addBare(labelled, *asked, number);
        // A column that was copied from a spreadsheet brings its header along.
        if (!all.empty() || !questionField({std::string(line)}))
            addBare(all, asked.value_or(line), number);
    });
    return hasAnswers && !labelled.empty() ? labelled : all;
}

/// For a table without a header that we know: the one column in which most cells are more than numbers and codes.
std::size_t columnOfSentences(const std::vector<CsvRow>& rows) {
    std::vector<std::size_t> wordy;
    std::vector<std::size_t> asking;
    for (const CsvRow& row : rows) {
        wordy.resize(std::max(wordy.size(), row.cells.size()));
        asking.resize(wordy.size());
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            const std::string& cell = row.cells[i];
            const bool isNumeric = cell.find_first_not_of("0123456789 .,:/+-%TZ") == std::string::npos;
            wordy[i] += !isNumeric && countWords(cell) > 1 ? 1 : 0;
            asking[i] += cell.ends_with('?') || cell.ends_with("？") || cell.ends_with("؟") ? 1 : 0;
        }
    }
    const auto isMost = [&](std::size_t count) { return 2 * count > rows.size(); };
    for (const auto* counts : {&asking, &wordy})
        if (std::count_if(counts->begin(), counts->end(), isMost) == 1)
            return std::find_if(counts->begin(), counts->end(), isMost) - counts->begin();
    throw Error(ErrorCode::Damaged, "It is not clear which column holds the questions.",
                "Add a first row that has \"question\" above that column.");
}

std::vector<Question> fromTable(std::string_view text) {
    std::vector<CsvRow> rows = parseCsv(text);
    std::erase_if(rows, [](const CsvRow& row) { return !hasLetterOrDigit(joined(row.cells, "")); });
    std::size_t width = 0;
    for (const CsvRow& row : rows)
        width = std::max(width, row.cells.size());

    // A title such as "Questions" may stand above the header, so the widest of the rows that could be one is taken.
    std::optional<std::size_t> header;
    for (std::size_t i = 0; i < std::min(rows.size(), mostRowsAboveHeader); ++i) {
        const auto filled = [&](std::size_t row) {
            return std::count_if(rows[row].cells.begin(), rows[row].cells.end(), hasLetterOrDigit);
        };
        if (questionField(rows[i].cells) && (!header || filled(i) > filled(*header)))
            header = i;
    }
    const std::vector<std::string> names = header ? rows[*header].cells : std::vector<std::string>();
    const std::size_t column = header ? questionField(names).value_or(0) : width <= 1 ? 0 : columnOfSentences(rows);

    std::vector<Question> questions;
    for (std::size_t i = header ? *header + 1 : 0; i < rows.size(); ++i) {
        const std::vector<std::string>& cells = rows[i].cells;
        // In a single column, commas that were left unquoted are part of the question.
        if (names.size() == 1 && cells.size() > 1)
            addBare(questions, joined({cells.begin(), std::find(cells.begin() + 1, cells.end(), "")}, ", "),
                    rows[i].line);
        else if (header && cells.size() > names.size() && hasLetterOrDigit(cells.back()))
            throw Error(ErrorCode::Damaged, "Line " + std::to_string(rows[i].line) + " has more cells than the header.",
                        "Put double quotes around a question that holds the separator.");
        else if (column < cells.size() && cells != names)
            addBare(questions, cells[column], rows[i].line);
    }
    return questions;
}

std::vector<Question> fromJsonLines(std::string_view text) {
    std::vector<Question> questions;
    forEachJsonLine(text, [&](const JsonObject& object, std::size_t line) {
        if (!object.value("evidence", JsonObject()).empty() || object.value("no_answer", JsonObject()) == true) {
            questions.emplace_back(questionFromJson(object.dump())).line = line;
            return;
        }
        std::vector<std::string> names;
        for (const auto& field : object.items())
            names.push_back(field.key());
        const auto field = questionField(names);
        if (!field || !(object[names[*field]].is_string() || object[names[*field]].is_null()))
            throw Error(ErrorCode::Damaged, "There is no question.", R"(Write it as {"question": "..."}.)");
        if (const JsonObject& wording = object[names[*field]]; wording.is_string())
            addBare(questions, wording.get_ref<const std::string&>(), line);
    });
    return questions;
}

ListFormat formatOfPaste(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('{') || text.starts_with("[{") || text.starts_with("[\n") || text.starts_with("[\r"))
        return ListFormat::JsonLines;
    std::vector<std::string_view> lines;
    forEachLine(text, {0, text.size()}, [&](Span line) {
        if (const std::string_view content = withoutListMark(trimmed(line.of(text))); !content.empty())
            lines.push_back(content);
    });
    const auto hasTab = [](std::string_view line) { return line.find('\t') != std::string_view::npos; };
    if (lines.empty())
        return ListFormat::Text;
    std::string first(lines.front());
    std::erase(first, '"');
    std::replace_if(first.begin(), first.end(), [](char c) { return c == ';' || c == '\t'; }, ',');
    const std::vector<std::string> names = commaSeparated(first);
    const bool hasHeader = names.size() > 1 && !first.ends_with('?') && questionField(names);
    return hasHeader || std::all_of(lines.begin(), lines.end(), hasTab) ? ListFormat::Table : ListFormat::Text;
}

} // namespace

std::vector<Question> parseQuestionList(std::string_view text, ListFormat format) {
    std::vector<Question> questions = format == ListFormat::Text    ? fromLines(text)
                                      : format == ListFormat::Table ? fromTable(text)
                                                                    : fromJsonLines(text);
    if (questions.empty())
        throw Error(ErrorCode::Damaged, "The list holds no question.", "Write one question on each line.");
    return questions;
}

std::vector<Question> parseQuestionList(std::string_view text) {
    return parseQuestionList(text, formatOfPaste(text));
}

std::vector<Question> loadQuestionList(const std::filesystem::path& file) {
    const std::string ending = asciiLower(file.extension().string());
    try {
        const std::string text = readJsonLinesFile(file);
        if (ending == ".csv" || ending == ".tsv")
            return parseQuestionList(text, ListFormat::Table);
        if (ending == ".jsonl" || ending == ".ndjson" || ending == ".json")
            return parseQuestionList(text, ListFormat::JsonLines);
        return parseQuestionList(text);
    } catch (const Error& error) {
        throw error.in(file.string());
    }
}

} // namespace chunkscope
