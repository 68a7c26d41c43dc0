#include "core/corpus/project/project_export.h"

#include "core/corpus/record_models.h"
#include "core/corpus/workers/worker_process.h"

namespace chunkscope {

namespace fs = std::filesystem;

namespace {

/// Whether an error that one document met would be the same for all, and so should end the export.
bool concernsAllDocuments(const Error& error) {
    return error.code() == ErrorCode::Tokenizer || error.code() == ErrorCode::Network ||
           dynamic_cast<const WorkerUnavailable*>(&error) != nullptr;
}

} // namespace

RecordOptions recordOptionsFor(const ProjectDocument& document, RecordOptions options) {
    if (options.docId.empty())
        options.docId = document.id;
    options.metadata.insert(document.options.metadata.begin(), document.options.metadata.end());
    return options;
}

std::vector<DocumentReport> addProject(CorpusExport& corpus, const Project& project, const RecordOptions& options,
                                       const fs::path& output, const Work& work, const Services& services) {
    if (services.models)
        loadRecordModels(*services.models, project.recipe, work);
    std::vector<DocumentReport> reports;
    double done = 0;
    for (const ProjectDocument& document : project.documents) {
        const auto total = static_cast<double>(project.documents.size());
        const Work own{work.stop, [&, before = done++](std::string_view activity, double share) {
                           if (work.progress)
                               work.progress(document.id + ": " + std::string(activity), (before + share) / total);
                       }};
        own.report("Reading", 0);
        if (std::error_code ignored; document.leftOut || fs::equivalent(document.path, output, ignored))
            continue;
        Result result;
        try {
            result = runDocument(project, document, own, services);
        } catch (const Error& error) {
            if (concernsAllDocuments(error))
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
