#include "core/corpus/project/input.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"

#include <algorithm>

namespace chunkscope {

namespace fs = std::filesystem;

std::vector<const ProjectDocument*> Input::documents() const {
    std::vector<const ProjectDocument*> chosen;
    for (const ProjectDocument& document : project.documents)
        if (!document.leftOut)
            chosen.push_back(&document);
    return chosen;
}

void Input::remove(const fs::path& file) {
    std::error_code ignored;
    if (project.wholeFolder && fs::exists(file, ignored))
        std::erase_if(project.documents,
                      [&](const ProjectDocument& document) { return fs::equivalent(document.path, file, ignored); });
}

std::string Input::notice() const {
    std::vector<std::string> sentences;
    if (!ownFiles.empty())
        sentences.push_back(leftOutNotice(ownFiles));
    if (const auto count = std::ranges::count(project.documents, true, &ProjectDocument::leftOut); count > 0)
        sentences.push_back("The project leaves out " + counted(count, "document") + ".");
    if (const auto own = kind == Kind::File ? ownKindOf(path) : std::nullopt)
        sentences.push_back(project.documents.at(0).id + " is " + std::string(describe(*own)) +
                            " of Chunkscope's own. It is read as a document only because it was named.");
    return joined(sentences, " ");
}

Input::Kind inputKindOf(const fs::path& path) {
    if (std::error_code ignored; fs::is_directory(path, ignored))
        return Input::Kind::Folder;
    return isProjectFile(path) || ownKindOf(path) == OwnKind::Project ? Input::Kind::Project : Input::Kind::File;
}

Input openInput(const fs::path& path, const Recipe& recipe, const Work& work) {
    Input input{inputKindOf(path), path};
    if (input.kind == Input::Kind::File) {
        const std::string name = path == "-" ? "stdin" : validUtf8(path.filename().string());
        input.project = {fs::absolute(path.empty() ? "-" : path).lexically_normal().parent_path(), false, recipe};
        input.project.documents.push_back({name, path});
        return input;
    }
    input.project = input.kind == Input::Kind::Project ? loadProject(path) : emptyProjectOf(path, recipe);
    input.ownFiles = refreshDocuments(input.project, work);
    return input;
}

} // namespace chunkscope
