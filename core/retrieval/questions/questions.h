#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// A range of code points, end exclusive.
struct CharRange {
    std::size_t start = 0;
    std::size_t end = 0;

    friend bool operator==(const CharRange&, const CharRange&) = default;
};

/// A question with the passages that answer it. Without a question they are facts that should stay whole.
struct Question {
    std::string question;
    /// At least one, and none blank. They quote the document, so they may hold personal data. A passage in which
    /// `pii` has masked values is still found, by its span.
    std::vector<std::string> evidence;
    /// In the extracted text: one for each passage, or none.
    std::vector<CharRange> spans;
    /// The document that holds the evidence. Empty: whichever does.
    std::string docId;
    /// The fields that we do not know, as a JSON object, so that writing the question again loses nothing. May be
    /// empty.
    std::string otherFields;
    /// Where it stood in its file, from 1, for messages; 0 if it came from none. It is neither written nor compared.
    std::size_t line = 0;

    friend bool operator==(const Question& a, const Question& b) {
        return a.question == b.question && a.evidence == b.evidence && a.spans == b.spans && a.docId == b.docId &&
               a.otherFields == b.otherFields;
    }
};

/// One JSON object on one line, without a newline.
std::string questionToJson(const Question& question);

/// Throws an Error (Damaged) with the cause.
Question questionFromJson(std::string_view json);

/// A question file: one object a line. Blank lines are skipped. Throws an Error (Damaged) with the line and the cause.
std::vector<Question> parseQuestions(std::string_view text);

/// These throw Errors that name the file. A file without any question is one.
std::vector<Question> loadQuestions(const std::filesystem::path& file);
void saveQuestions(const std::vector<Question>& questions, const std::filesystem::path& file);

} // namespace chunkscope
