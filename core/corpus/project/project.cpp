#include "core/corpus/project/project.h"

#include "core/base/error.h"
#include "core/base/sha256.h"
#include "core/base/utf8.h"
#include "core/corpus/folder.h"
#include "core/recipe/overrides.h"
#include "core/review/reviewed.h"

#include <algorithm>
#include <utility>

namespace chunkscope {

namespace {

namespace fs = std::filesystem;

bool holdsWork(const Project& project, const ProjectDocument& document) {
    return !document.review.empty() || document.options != DocumentOptions() || document.leftOut ||
           !document.acceptedProblems.empty() || std::ranges::any_of(project.questions, [&](const Question& question) {
               return !question.docId.empty() && question.mayQuote(document.id);
           });
}

bool isGone(const ProjectDocument& document) {
    std::error_code ignored;
    return fs::symlink_status(document.path, ignored).type() == fs::file_type::not_found;
}

/// Gives each document that is gone the new file with its bytes, if there is one, and takes that out of `fresh`.
void followRenames(Project& project, std::vector<FolderEntry>& fresh, const Work& work) {
    std::multimap<std::string, ProjectDocument*> gone;
    for (ProjectDocument& document : project.documents)
        if (!document.sha256.empty() && isGone(document) && (!project.wholeFolder || holdsWork(project, document)))
            gone.emplace(document.sha256, &document);
    std::erase_if(fresh, [&](const FolderEntry& entry) {
        work.throwIfStopped();
        auto match = gone.end();
        try {
            if (!gone.empty())
                match = gone.find(sha256(readFile(entry.path, project.recipe.read.maxFileMib)));
        } catch (const Error&) {
            return false; // it fails in the open when it is read as a document
        }
        if (match == gone.end())
            return false;
        ProjectDocument& document = *match->second;
        for (Question& question : project.questions)
            question.renameDocument(document.id, entry.docId);
        document.id = entry.docId;
        document.path = entry.path;
        gone.erase(match);
        return true;
    });
}

} // namespace

const ProjectDocument* Project::find(std::string_view id) const {
    const auto found = std::ranges::lower_bound(documents, id, {}, &ProjectDocument::id);
    return found != documents.end() && found->id == id ? &*found : nullptr;
}

ProjectDocument* Project::find(std::string_view id) {
    return const_cast<ProjectDocument*>(std::as_const(*this).find(id));
}

bool isProjectFile(const fs::path& file) {
    return asciiLower(file.filename().string()).ends_with(projectEnding);
}

Project projectOf(const fs::path& fileOrFolder, const Recipe& recipe, const Work& work) {
    const fs::path path = fs::absolute(fileOrFolder).lexically_normal();
    if (std::error_code ignored; !fs::is_directory(path, ignored))
        return {path.parent_path(), false, recipe, {{validUtf8(path.filename().string()), path}}};
    Project project = emptyProjectOf(path, recipe);
    refreshDocuments(project, work);
    return project;
}

Project emptyProjectOf(const fs::path& folder, const Recipe& recipe) {
    const fs::path path = fs::absolute(folder).lexically_normal();
    return {path.has_filename() ? path : path.parent_path(), true, recipe};
}

std::vector<OwnFile> refreshDocuments(Project& project, const Work& work) {
    if (!project.wholeFolder && std::ranges::none_of(project.documents, isGone))
        return {};
    FolderListing listing = documentsIn(project.folder, {}, work);
    std::vector<FolderEntry>& fresh = listing.documents;
    std::erase_if(fresh, [&](const FolderEntry& entry) { return project.find(entry.docId) != nullptr; });
    // An older version took some of our own files for documents. One that the user has worked on stays.
    std::erase_if(listing.ownFiles, [&](const OwnFile& file) {
        const ProjectDocument* listed = project.find(file.docId);
        return !project.wholeFolder || (listed != nullptr && holdsWork(project, *listed));
    });
    followRenames(project, fresh, work);
    if (project.wholeFolder) {
        std::erase_if(project.documents, [&](const ProjectDocument& document) {
            return std::ranges::binary_search(listing.ownFiles, document.id, {}, &OwnFile::docId) ||
                   (isGone(document) && !holdsWork(project, document));
        });
        for (std::size_t i = 0; i < fresh.size(); ++i) {
            // Names that are not UTF-8 can come out as the same id.
            const bool taken = i > 0 && fresh[i - 1].docId == fresh[i].docId;
            project.documents.push_back({fresh[i].docId + (taken ? "~" + std::to_string(i) : ""), fresh[i].path});
        }
    }
    std::ranges::sort(project.documents, {}, &ProjectDocument::id);
    return std::move(listing.ownFiles);
}

Recipe recipeFor(Recipe recipe, const DocumentOptions& options) {
    const auto take = [](std::string& option, const std::string& own) { option = own.empty() ? option : own; };
    take(recipe.read.format, options.format);
    take(recipe.read.encoding, options.encoding);
    take(recipe.read.ocrLanguage, options.ocrLanguage);
    take(recipe.read.password, options.password);
    return withDocumentSettings(recipe, options.settings);
}

Recipe recipeFor(const Recipe& recipe, const ProjectDocument& document) {
    DocumentOptions reading = document.options;
    return recipeFor(withOverridesFor(recipe, document.id, std::exchange(reading.settings, {})), reading);
}

Result runDocument(const Project& project, const ProjectDocument& document, const Work& work,
                   const Services& services) {
    const Recipe recipe = recipeFor(project.recipe, document);
    Pipeline pipeline(loadSource(document.path, recipe.read.maxFileMib), services);
    return runReviewed(pipeline, recipe, document.review, false, work);
}

} // namespace chunkscope
