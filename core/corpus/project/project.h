#pragma once

// core/corpus/project holds what a user saves about a set of documents. input.h opens any path as a Project, this
// header says what one holds and how it is saved, project_json.h is the file's format, and returned_review.h takes in
// the verdicts that reviewers send back.

#include "core/corpus/own_files.h"
#include "core/pipeline/pipeline.h"
#include "core/recipe/options.h"
#include "core/retrieval/questions/questions.h"
#include "core/review/masked_values.h"
#include "core/review/review.h"

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace chunkscope {

constexpr int projectFormat = 1;

/// What one document has in place of the recipe's options, where not empty, and beside them.
struct DocumentOptions {
    std::string format;
    std::string encoding;
    std::string ocrLanguage;
    /// Never saved.
    std::string password;
    std::map<std::string, std::string> metadata;
    /// Options of reading, cleaning and chunking (see core/recipe/overrides.h), such as {{"ocr", "always"}}.
    Settings settings;

    friend bool operator==(const DocumentOptions&, const DocumentOptions&) = default;
};

struct ProjectDocument {
    /// The `doc_id`: its path from the project's folder, with `/`, as valid UTF-8.
    std::string id;
    /// Absolute or from the current folder here, and from the project's folder in its file.
    std::filesystem::path path;
    /// Of its bytes when they were last read; empty before that.
    std::string sha256;
    DocumentOptions options;
    Review review;
    /// "Leave it out": it stays listed with its work, but is in no export, batch, report or score.
    bool leftOut = false;
    /// "It is fine": the names of its problems that the user has looked at and accepts.
    std::vector<std::string> acceptedProblems;

    friend bool operator==(const ProjectDocument&, const ProjectDocument&) = default;
};

/// The recipes that the Compare view holds beside the project's own, which is its side B.
struct PinnedRecipes {
    std::optional<Recipe> a;
    /// Without it, Compare has two sides.
    std::optional<Recipe> c;

    friend bool operator==(const PinnedRecipes&, const PinnedRecipes&) = default;
};

/// Documents, the recipe for them, questions and review work. It holds no document's text, apart from short quotes.
struct Project {
    /// Where the documents' ids start. Absolute here, and relative in the project's file.
    std::filesystem::path folder;
    /// Whether every file under `folder` belongs to it, so that `refreshDocuments` adds new ones.
    bool wholeFolder = false;
    Recipe recipe;
    /// In the byte order of their ids, which differ.
    std::vector<ProjectDocument> documents;
    std::vector<Question> questions;
    /// What tuning wants back when the project is reopened, such as its scope and its scores: a JSON object, or empty.
    /// It is saved as it is, so it must hold no text of a document or a question.
    std::string tuning;
    /// They are saved without names to mask, and are loaded with those of `recipe`.
    PinnedRecipes pinned;

    /// Null if there is none.
    const ProjectDocument* find(std::string_view id) const;
    ProjectDocument* find(std::string_view id);

    friend bool operator==(const Project&, const Project&) = default;
};

/// By its ending, in any letter case.
bool isProjectFile(const std::filesystem::path& file);

/// A new project of one file, or of the files under a folder. Reads no document.
Project projectOf(const std::filesystem::path& fileOrFolder, const Recipe& recipe, const Work& work = {});

/// A new project of a whole folder, which has no documents until `refreshDocuments` finds them.
Project emptyProjectOf(const std::filesystem::path& folder, const Recipe& recipe);

/// Brings the documents up to date with the folder. One that was renamed or moved in it is known by its hash, and keeps
/// its work. With `wholeFolder` new files are added, and those that are gone are forgotten unless they hold work.
/// Gives the files of our own that it has left out.
std::vector<OwnFile> refreshDocuments(Project& project, const Work& work = {});

/// The recipe with a document's own options.
Recipe recipeFor(Recipe recipe, const DocumentOptions& options);

/// The recipe that a document runs with: the shared one, then its overrides whose patterns match the document, then the
/// document's own options. Throws an Error (Option) where they contradict each other.
Recipe recipeFor(const Recipe& recipe, const ProjectDocument& document);

/// Reads one document and runs the project's recipe on it, with the document's options and review work.
Result runDocument(const Project& project, const ProjectDocument& document, const Work& work = {},
                   const Services& services = {});

/// The recipe in a recipe's file, or in a project's.
Recipe loadRecipeOrProject(const std::filesystem::path& file);

/// Errors name the file. A newer format is refused (Unsupported) before anything else is looked at.
Project loadProject(const std::filesystem::path& file);

/// The values that the recipe masks in a document, if they are at hand.
using KnownValues = std::function<std::optional<MaskedValues>(const ProjectDocument&)>;

/// Writes the file whole or not at all, and never over a project of a newer format.
///
/// With `pii` on, notes and questions are written masked, and quotes that were taken under other settings are left
/// out. For that it reads the documents which they are about, unless `known` has their values. The recipe's names to
/// mask go into `namesFile`, which loading then needs.
void saveProject(const Project& project, const std::filesystem::path& file, const KnownValues& known = {},
                 const Work& work = {}, const Services& services = {});

/// A hidden file beside the project that only its owner can read.
std::filesystem::path namesFile(const std::filesystem::path& projectFile);

} // namespace chunkscope
