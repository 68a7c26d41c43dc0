#include "ui/features/documents/project_writer.h"

#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"

namespace chunkscope::ui {

namespace {

namespace fs = std::filesystem;

/// Replaces no other file.
fs::path writeBeside(const Source& source, const fs::path& folder) {
    const fs::path name = source.name;
    fs::path file = folder / name;
    std::error_code ignored;
    for (int copy = 2; fs::exists(file, ignored); ++copy) {
        if (fs::file_size(file, ignored) == source.bytes.size() && readFile(file) == source.bytes)
            return file;
        file = folder / (name.stem().string() + '-' + std::to_string(copy) + name.extension().string());
    }
    writeFile(file, source.bytes);
    return file;
}

} // namespace

std::function<Project(const Work&)> projectWriter(Session& session, const fs::path& file) {
    return [project = session.project().project(), known = session.corpus().knownValues(), text = session.source(),
            services = session.corpus().services(),
            file = fs::absolute(file).lexically_normal()](const Work& work) mutable {
        for (ProjectDocument& document : project.documents) {
            if (!document.path.empty())
                continue;
            project.folder = file.parent_path();
            document.path = writeBeside(*text, project.folder);
        }
        saveProject(project, file, known, work, services);
        return project;
    };
}

} // namespace chunkscope::ui
