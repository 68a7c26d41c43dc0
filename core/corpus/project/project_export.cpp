#include "core/corpus/project/project_export.h"

namespace chunkscope {

namespace fs = std::filesystem;

namespace {

bool isEarlierOutput(const fs::path& file, const fs::path& output) {
    std::error_code ignored;
    const bool isPage = file.filename() == "index.html" || file.native().ends_with(".page.html");
    return fs::equivalent(file, output, ignored) || (isPage && fs::equivalent(file.parent_path(), output, ignored));
}

} // namespace

RecordOptions recordOptionsFor(const ProjectDocument& document, RecordOptions options) {
    if (options.docId.empty())
        options.docId = document.id;
    options.metadata.insert(document.options.metadata.begin(), document.options.metadata.end());
    return options;
}

std::vector<DocumentReport> addProject(CorpusExport& corpus, const Project& project, const RecordOptions& options,
                                       const fs::path& output, const Work& work,
                                       const std::shared_ptr<const Embedder>& embedder) {
    std::vector<DocumentReport> reports;
    double done = 0;
    for (const ProjectDocument& document : project.documents) {
        work.report(document.id, done++ / static_cast<double>(project.documents.size()));
        if (isEarlierOutput(document.path, output))
            continue;
        Result result;
        try {
            result = runDocument(project, document, {work.stop}, embedder);
        } catch (const Error& error) {
            // These would be the same for every document.
            if (error.code() == ErrorCode::Tokenizer || error.code() == ErrorCode::Network)
                throw;
            corpus.addFailed(document.id, reports.emplace_back(reportOn(error, document.id)).reason);
            continue;
        }
        corpus.add(result, recordOptionsFor(document, options), {work.stop});
        if (const auto reason = result.emptyReason(); reason || !result.document().warnings.empty())
            reports.push_back({.name = document.id,
                               .status = reason ? Status::Empty : Status::Ready,
                               .reason = reason.value_or(""),
                               .warnings = result.document().warnings});
    }
    return reports;
}

void refuseToOverwrite(const fs::path& input, const fs::path& output) {
    if (std::error_code ignored; fs::is_regular_file(input, ignored) && fs::equivalent(input, output, ignored))
        throw Error(ErrorCode::Option, "The export would replace this file, which it is made from.",
                    "Export under another name.", output.string());
}

} // namespace chunkscope
