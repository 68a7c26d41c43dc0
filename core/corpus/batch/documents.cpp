#include "core/base/wording.h"
#include "core/corpus/batch/batch.h"
#include "core/corpus/project/input.h"

#include <set>

namespace chunkscope {

namespace fs = std::filesystem;

std::vector<BatchDocument> batchDocuments(const fs::path& folder, const FolderOptions& options, const Work& work) {
    if (std::error_code ignored; fs::equivalent(folder, options.skip, ignored))
        throw Error(ErrorCode::Option, "A batch cannot be written into the very folder that it reads.",
                    "Name another folder, which may be inside this one.", folder.string());
    std::vector<FolderEntry> files = filesIn(folder, options, work);
    std::vector<BatchDocument> documents;
    documents.reserve(files.size());
    for (FolderEntry& file : files)
        documents.push_back({std::move(file.path), std::move(file.docId)});
    return documents;
}

std::vector<BatchDocument> batchDocuments(Project project, const FolderOptions& options, const Work& work) {
    refreshDocuments(project, work);
    return batchDocuments(Input{.kind = Input::Kind::Project, .project = std::move(project)}, options, work);
}

std::vector<BatchDocument> batchDocuments(Input input, const FolderOptions& options, const Work& work) {
    Project& project = input.project;
    if (project.wholeFolder || !options.include.empty() || !options.exclude.empty()) {
        std::set<fs::path> chosen;
        for (const BatchDocument& file : batchDocuments(project.folder, options, work))
            chosen.insert(file.path);
        // A folder that cannot be listed is chosen in place of its files.
        std::erase_if(project.documents, [&](const ProjectDocument& document) {
            fs::path path = document.path;
            while (path.has_relative_path() && !chosen.contains(path))
                path = path.parent_path();
            return !chosen.contains(path);
        });
    }
    std::vector<BatchDocument> documents;
    for (ProjectDocument& own : project.documents) {
        if (own.leftOut)
            continue;
        BatchDocument& document = documents.emplace_back(BatchDocument{own.path, own.id});
        if (own.options != DocumentOptions() || !own.review.empty() || !own.acceptedProblems.empty())
            document.inProject = std::make_shared<const ProjectDocument>(std::move(own));
    }
    return documents;
}

std::string strayMetadata(const MetadataTable& metadata, const std::vector<BatchDocument>& documents) {
    std::set<std::string_view> stray;
    for (const auto& [docId, values] : metadata)
        stray.insert(docId);
    for (const BatchDocument& document : documents)
        stray.erase(document.docId);
    if (stray.empty())
        return {};
    return "No document has the doc_id \"" + std::string(*stray.begin()) + "\"" +
           (stray.size() > 1 ? ", or " + grouped(stray.size() - 1) + " more." : ".") +
           " A doc_id is the path from the folder.";
}

} // namespace chunkscope
