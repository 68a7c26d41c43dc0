#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/endpoint.h"
#include "core/base/wording.h"
#include "core/corpus/project/project_export.h"
#include "core/export/fields.h"
#include "core/platform/system.h"
#include "core/read/pdf/jpeg_pages.h"

namespace chunkscope::cli {

namespace {

RecordOptions recordOptionsOf(const Arguments& arguments) {
    RecordOptions options{arguments.value("doc-id"), {}, commaSeparated(arguments.value("fields"))};
    checkRecordFields(options.fields);
    for (const std::string& pair : arguments.values("meta")) {
        const std::size_t equals = pair.find('=');
        if (equals == 0 || equals == std::string::npos)
            throw Error(ErrorCode::Option, "--meta cannot be \"" + pair + "\".", "Write it as KEY=VALUE.");
        options.metadata[pair.substr(0, equals)] = pair.substr(equals + 1);
    }
    return options;
}

ExportOptions exportOptionsOf(const Arguments& arguments) {
    const std::string separator = arguments.value("csv-separator", ",");
    return {arguments.has("format") ? exportFormatNamed(arguments.value("format"))
                                    : exportFormatOf(arguments.value("output")),
            separator == "tab"      ? '\t'
            : separator.size() == 1 ? separator[0]
                                    : '\0',
            arguments.count("sample").value_or(0), arguments.count("seed").value_or(1),
            arguments.has("pictures") ? jpegPages : nullptr};
}

/// One `chunk` command, with its options checked.
class Export {
public:
    Export(const Arguments& arguments, const Recipe& recipe)
        : embedder(embedderFor(arguments, recipe)), records_(recordOptionsOf(arguments)),
          options_(exportOptionsOf(arguments)),
          target_(arguments.value("output") == "-" ? "" : arguments.value("output")) {
        validate(options_, records_, recipe);
        refuseToOverwrite(arguments.operands[0], target_);
    }

    Exit ofDocument(const Result& result, const ProjectDocument& document = {}) {
        refuseToOverwrite(document.path, target_);
        if (!announce(result))
            return Exit::Empty;
        Output output(target_);
        const ExportSummary summary =
            exportChunks(result, recordOptionsFor(document, records_), options_, sinkTo(output), work);
        output.finish();
        std::ranges::for_each(summary.remarks(), say);
        return Exit::Ready;
    }

    Exit ofCorpus(const Project& project) {
        if (!records_.docId.empty())
            throw Error(ErrorCode::Option, "Several documents cannot share one --doc-id.", "Leave it out.");
        Output standard;
        CorpusExport corpus = target_.empty()
                                  ? CorpusExport(sinkTo(standard), project.recipe, options_)
                                  : CorpusExport(target_, project.folder.filename().string(), project.recipe, options_);
        bool failed = false;
        for (const DocumentReport& report : addProject(corpus, project, records_, target_, work, embedder)) {
            for (const std::string& warning : report.warnings)
                say(report.name + ": warning: " + warning);
            if (report.status != Status::Ready)
                say(report.name + ": " + std::string(nameOf(report.status)) + ": " + report.reason);
            failed = failed || report.status == Status::Failed;
        }
        const ExportSummary summary = corpus.finish();
        standard.finish();
        std::ranges::for_each(summary.remarks(), say);
        if (!failed && summary.written + summary.excluded == 0) {
            say(project.folder.string() + ": empty: No document has any text.");
            return Exit::Empty;
        }
        return failed ? Exit::Failed : Exit::Ready;
    }

    const Work work = terminalWork();
    const std::shared_ptr<const Embedder> embedder;

private:
    /// CSV, Markdown and HTML hold a document's control characters as they are, and a terminal would obey them.
    ByteSink sinkTo(Output& output) const {
        if (!target_.empty() || !isTerminal(stdout))
            return [&output](std::string_view bytes) { output.write(bytes); };
        return [&output](std::string_view bytes) {
            std::string text(bytes);
            std::erase(text, '\r');
            output.write(printable(text));
        };
    }

    RecordOptions records_;
    ExportOptions options_;
    std::string target_;
};

Exit runChunk(const Arguments& arguments) {
    const std::filesystem::path input = arguments.operands[0];
    std::error_code ignored;
    if (!isProjectFile(input) && !std::filesystem::is_directory(input, ignored)) {
        const Recipe recipe = arguments.recipe();
        Export task(arguments, recipe);
        Pipeline pipeline(loadSource(input, recipe.read.maxFileMib));
        pipeline.setEmbedder(task.embedder);
        return task.ofDocument(pipeline.run(recipe, task.work));
    }

    Project project = isProjectFile(input) ? loadProject(input) : projectOf(input, {});
    project.recipe = arguments.recipe(project.recipe);
    Export task(arguments, project.recipe);
    if (isProjectFile(input)) {
        for (const ProjectDocument& document : project.documents)
            refuseToOverwrite(document.path, arguments.value("output"));
        refreshDocuments(project, task.work);
    }
    if (project.wholeFolder || project.documents.size() != 1)
        return task.ofCorpus(project);
    return task.ofDocument(runDocument(project, project.documents[0], task.work, task.embedder), project.documents[0]);
}

} // namespace

Command chunkCommand() {
    return {"chunk",
            "Writes the chunks of a document, or of a project or folder with its review work.",
            "FILE|PROJECT",
            1,
            {{"output", "OUT", "Write to this file; for the pages of several documents, to this folder.",
              Flag::Count::Optional, 'o'},
             {"format", "jsonl|csv|md|html", "By the ending of OUT if not given, else jsonl. html is a review page."},
             {"doc-id", "ID", "The records' doc_id. The file's name if not given."},
             {"fields", "NAME,...", "Write only these fields."},
             {"meta", "KEY=VALUE", "Add this to each record's metadata.", Flag::Count::Repeated},
             {"sample", "N", "Write at most so many chunks of each document, drawn at random."},
             {"seed", "N", "Which sample is drawn. 1 if not given."},
             {"pictures", "", "Put pictures of the source pages into the review page."},
             {"csv-separator", ",|;|tab", "Excel expects ; where decimals are written with a comma."}},
            runChunk};
}

} // namespace chunkscope::cli
