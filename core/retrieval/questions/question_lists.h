#pragma once

#include "core/retrieval/questions/questions.h"

// Lists of bare questions as people have them: a search log, an FAQ, or a column copied from a spreadsheet.
namespace chunkscope {

enum class ListFormat {
    Text,      ///< a question on each line; bullets, numbers and "Q:" are dropped, and so are an FAQ's "A:" lines
    Table,     ///< separated values; the column headed "question", "query" or the like, or the only one with sentences
    JsonLines, ///< objects with "question", "query" or the like; one that has "evidence" is taken whole
};

/// The questions in their order, each Imported and waiting for evidence. Repeats are kept. Throws an Error (Damaged)
/// with the line and the cause, also if there is no question.
std::vector<Question> parseQuestionList(std::string_view text, ListFormat format);

/// The same for text without a file name, such as a paste: JSON Lines if it opens with a brace, a table if every line
/// has a tab or the first is a header with a question column, and otherwise a question on each line.
std::vector<Question> parseQuestionList(std::string_view text);

/// By the file's ending (.csv, .tsv, .jsonl, .ndjson, .json), or else as a paste. So it also opens a question file.
/// Errors name the file.
std::vector<Question> loadQuestionList(const std::filesystem::path& file);

} // namespace chunkscope
