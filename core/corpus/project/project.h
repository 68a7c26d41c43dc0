#pragma once

#include "core/models/embedder.h"
#include "core/retrieval/questions/questions.h"
#include "core/review/masked_values.h"
#include "core/review/review.h"

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace chunkscope {

constexpr int projectFormat = 1;
constexpr std::string_view projectEnding = ".chunkscope";

/// What one document has in place of the recipe's options, where not empty, and beside them.
struct DocumentOptions {
    std::string format;
    std::string encoding;
    std::string ocrLanguage;
    /// Never saved.
    std::string password;
    std::map<std::string, std::string> metadata;

    friend bool operator==(const DocumentOptions&, const DocumentOptions&) = default;
};

struct ProjectDocument {
    /// The `doc_id`: its path from the project's folder, with `/`, as valid UTF-8.
    std::string id;
    /// Absolute here, and relative in the project's file.
    std::filesystem::path path;
    /// Of its bytes when they were last read; empty before that.
    std::string sha256;
    DocumentOptions options;
    Review review;

    friend bool operator==(const ProjectDocument&, const ProjectDocument&) = default;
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

    /// Null if there is none.
    const ProjectDocument* find(std::string_view id) const;
    ProjectDocument* find(std::string_view id);

    friend bool operator==(const Project&, const Project&) = default;
};

/// By its ending, in any letter case.
bool isProjectFile(const std::filesystem::path& file);

/// A new project of one file, or of the files under a folder. Reads no document.
Project projectOf(const std::filesystem::path& fileOrFolder, const Recipe& recipe, const Work& work = {});

/// Brings the documents up to date with the folder. One that was renamed or moved in it is known by its hash, and keeps
/// its work. With `wholeFolder` new files are added, and those that are gone are forgotten unless they hold work.
void refreshDocuments(Project& project, const Work& work = {});

/// The recipe with a document's own options.
Recipe recipeFor(Recipe recipe, const DocumentOptions& options);

/// Reads one document and runs the project's recipe on it, with the document's options and review work.
Result runDocument(const Project& project, const ProjectDocument& document, const Work& work = {},
                   const std::shared_ptr<const Embedder>& embedder = {});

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
                 const Work& work = {});

/// A hidden file beside the project that only its owner can read.
std::filesystem::path namesFile(const std::filesystem::path& projectFile);

} // namespace chunkscope
