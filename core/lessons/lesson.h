#pragma once

// A lesson is a list of steps, each of which opens a document, sets the recipe and the view, and says what to look at.
// Start with `Lesson` below; docs/lessons.md describes its file. figures.h fills the live figures into a step's text,
// and bundled.h holds the lessons and samples that come with the program.

#include "core/read/source.h"
#include "core/recipe/recipe.h"
#include "core/retrieval/questions/questions.h"

#include <memory>
#include <optional>

namespace chunkscope {

constexpr int lessonFormat = 2;

/// A file that is read when its step is shown, or else a bundled sample or a text that the lesson holds.
struct LessonDocument {
    std::filesystem::path path;
    /// Null for a file.
    std::shared_ptr<const Source> source;

    /// Throws an Error if the file cannot be read.
    std::shared_ptr<const Source> load(const ReadOptions& options) const;

    /// The same file, or texts of the same name and bytes.
    bool operator==(const LessonDocument& other) const;
};

struct LessonStep {
    /// What a step says and sets in place of its own text and recipe, where a model of that recipe is missing.
    struct WithoutModel {
        std::string text;
        Recipe recipe;

        friend bool operator==(const WithoutModel&, const WithoutModel&) = default;
    };

    std::string title;
    /// Plain text, with the names of figures in braces.
    std::string text;
    LessonDocument document;
    Recipe recipe;
    std::string view = "chunks";
    /// The start of the name of a table to show; may be empty.
    std::string table;
    /// The name of a side panel's section to bring into sight; may be empty.
    std::string section;
    /// Words of the cleaned text whose chunk is selected; may be empty.
    std::string show;
    /// A query whose hits are shown; may be empty.
    std::string query;
    /// The one or two recipes that Compare holds beside `recipe`; may be empty.
    std::vector<Recipe> compare;
    std::vector<Question> questions;
    /// The name by which the lesson gave its question file; empty if it holds the questions itself.
    std::string questionFile;
    /// The tokens retrieved for each question. With 0, questions are scored at top k.
    std::size_t budget = 0;
    std::optional<WithoutModel> withoutModel;

    friend bool operator==(const LessonStep&, const LessonStep&) = default;
};

struct Lesson {
    std::string title;
    std::string summary;
    /// At least one.
    std::vector<LessonStep> steps;

    friend bool operator==(const Lesson&, const Lesson&) = default;
};

/// The models that a recipe names and that are not on this computer. Uses no network.
std::vector<std::string> missingModelsOf(const Recipe& recipe);

/// The step as it plays on this computer: as its `withoutModel` says, if it has one and a model is missing.
LessonStep playable(LessonStep step);

/// The names of the bundled lessons in the order of the course, such as "01-tokens". The tour is not among them.
std::vector<std::string> bundledLessons();
constexpr std::string_view tourLesson = "tour";

/// Throws an Error if there is no bundled lesson of this name.
Lesson bundledLesson(std::string_view name);

/// Reads a lesson of any format up to `lessonFormat`, with its question files. `views` are the names that a step may
/// use; with none, any name passes. Throws an Error that names the file and the step.
Lesson loadLesson(const std::filesystem::path& file, const std::vector<std::string>& views = {});

/// The same from a lesson's bytes, whose files are in `folder`. Without a folder it can use only the samples.
Lesson lessonFromJson(std::string_view json, const std::optional<std::filesystem::path>& folder,
                      const std::vector<std::string>& views = {});

/// Writes the file whole or not at all. It names documents by their paths from its folder, and holds the text of those
/// that have no file. Passwords are left out.
void saveLesson(const Lesson& lesson, const std::filesystem::path& file);

} // namespace chunkscope
