#pragma once

// This folder reads what users bring to be measured against. Start with `Question` below. question_lists.h reads bare
// questions, evidence.h finds their quotes in the cleaned text, and foreign_chunks.h does the same for the chunks of
// another tool.

#include <cstddef>
#include <filesystem>
#include <functional>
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

/// Passages that together answer a question. The fields mean what a Question's do.
struct Answer {
    std::vector<std::string> evidence;
    std::vector<CharRange> spans;
    std::string docId;

    friend bool operator==(const Answer&, const Answer&) = default;
};

/// A short passage that a search suggested as a question's evidence.
struct Candidate {
    std::string docId;
    /// In the extracted text.
    CharRange span;
    std::string text;
    /// The reranker's or the search's. It only orders the candidates of one question.
    double score = 0;

    friend bool operator==(const Candidate&, const Candidate&) = default;
};

/// Where a question came from.
enum class Origin {
    File,     ///< a question file that does not say
    Written,  ///< typed in the window, for a passage that the user selected
    Imported, ///< a list of bare questions, such as a search log or an FAQ
    Drafted,  ///< a chat model wrote it
};

/// "From a question file", "Drafted by a chat model"
std::string_view describe(Origin origin);

/// A question with the passages that answer it. Without a question they are facts that should stay whole.
struct Question {
    std::string question;
    /// None is blank. They quote the document, so they may hold personal data. A passage in which `pii` has masked
    /// values is still found, by its span. Empty only if the question is not `confirmed`, or is `unanswerable`.
    std::vector<std::string> evidence;
    /// In the extracted text: one for each passage, or none.
    std::vector<CharRange> spans;
    /// The document that holds the evidence. Empty: whichever does.
    std::string docId;
    /// Further answers. Retrieving any one of them, or `evidence`, is enough.
    std::vector<Answer> otherAnswers;
    /// False while the evidence is model-labelled: suggested or drafted, and not yet checked by a person.
    bool confirmed = true;
    /// A person said that the documents do not answer it. It is in no score.
    bool unanswerable = false;
    /// Best first, for a person to choose from. Empty once one is confirmed.
    std::vector<Candidate> candidates;
    Origin origin = Origin::File;
    /// The fields that we do not know, as a JSON object, so that writing the question again loses nothing. May be
    /// empty.
    std::string otherFields;
    /// Where it stood in its file, from 1, for messages; 0 if it came from none. It is neither written nor compared.
    std::size_t line = 0;

    /// Its own evidence, if it has any, and then the other answers.
    std::vector<Answer> answers() const;
    /// Whether it may quote the document with this id.
    bool mayQuote(std::string_view document) const;
    /// Follows a document that was renamed or moved.
    void renameDocument(const std::string& from, const std::string& to);
    /// Calls `visit` with the wording and with every quote, so that they can be masked. Not with `otherFields`.
    void forEachText(const std::function<void(std::string&)>& visit);

    bool operator==(const Question& other) const;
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
