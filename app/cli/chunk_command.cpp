#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/base/wording.h"
#include "core/corpus/project/project_export.h"
#include "core/corpus/workers/isolated_pages.h"
#include "core/export/fields.h"
#include "core/platform/system.h"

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
            arguments.count("sample").value_or(0),
            arguments.count("seed").value_or(1),
            arguments.has("pictures") ? isolatedJpegPages : nullptr,
            arguments.value("message")};
}

/// One `chunk` command, with its options checked.
class Export {
public:
    explicit Export(const Arguments& arguments)
        : records_(recordOptionsOf(arguments)), options_(exportOptionsOf(arguments)),
          target_(arguments.value("output") == "-" ? "" : arguments.value("output")),
          input_(arguments.input(arguments.operands[0])), services_(arguments.services(input_)) {
        validate(options_, records_, input_.project.recipe);
        refuseToOverwrite(input_.path, target_);
        // In a plain folder, a file of that name can only be known as the output.
        if (input_.kind != Input::Kind::Folder)
            for (const ProjectDocument& document : input_.project.documents)
                refuseToOverwrite(document.path, target_);
    }

    Exit run() {
        return input_.isOneDocument() && !input_.documents().empty() ? ofDocument() : ofCorpus(input_.project);
    }

private:
    Exit ofDocument() {
        ProjectDocument document = input_.project.documents[0];
        // The recipe's patterns go by the id that the records will have.
        if (!records_.docId.empty() && input_.kind == Input::Kind::File)
            document.id = records_.docId;
        const Result result = runDocument(input_.project, document, work_, services_);
        if (!announce(result))
            return Exit::Empty;
        Output output(target_);
        const ExportSummary summary =
            exportChunks(result, recordOptionsFor(document, records_), options_, sinkTo(output), work_);
        output.finish();
        std::ranges::for_each(summary.remarks(), say);
        return Exit::Ready;
    }

    Exit ofCorpus(const Project& project) {
        if (!records_.docId.empty())
            throw Error(ErrorCode::Option, "Several documents cannot share one --doc-id.", "Leave it out.");
        Output standard;
        const std::string title = project.folder.filename().string();
        CorpusExport corpus = target_.empty() ? CorpusExport(sinkTo(standard), title, project.recipe, options_)
                                              : CorpusExport(target_, title, project.recipe, options_);
        bool failed = false;
        for (const DocumentReport& report : addProject(corpus, project, records_, target_, work_, services_)) {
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
    Input input_;
    Services services_;
    Work work_ = terminalWork();
};

Exit runChunk(const Arguments& arguments) {
    return Export(arguments).run();
}

} // namespace

Command chunkCommand() {
    return {"chunk",
            "Writes the chunks of a document, or of a project or folder with its review work.",
            "FILE|FOLDER|PROJECT",
            1,
            withWorkerFlags(
                {{"output", "OUT", "Write to this file. Review pages go into a folder unless it ends in .html.",
                  Flag::Count::Optional, 'o'},
                 {"format", "jsonl|csv|md|html|sheet",
                  "By the ending of OUT if not given, else jsonl. html and sheet are for reviewers."},
                 {"doc-id", "ID", "The records' doc_id. The file's name if not given."},
                 {"fields", "NAME,...", "Write only these fields. The field embedding is written only if it is named."},
                 {"meta", "KEY=VALUE", "Add this to each record's metadata.", Flag::Count::Repeated},
                 {"sample", "N", "Write at most so many chunks of each document, drawn at random."},
                 {"seed", "N", "Which sample is drawn. 1 if not given."},
                 {"pictures", "", "Put pictures of the source pages into the review page."},
                 {"message", "TEXT", "Put these words to the reviewer at the top of the review page."},
                 {"csv-separator", ",|;|tab", "Excel expects ; where decimals are written with a comma."}}),
            runChunk};
}

} // namespace chunkscope::cli
