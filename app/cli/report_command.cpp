#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/endpoint.h"
#include "core/base/wording.h"
#include "core/corpus/folder.h"
#include "core/export/report/report.h"

namespace chunkscope::cli {

namespace {

/// A document that fails is part of the report. Wrong options would fail every document, and end the run.
DocumentReport reportOnFile(const FolderEntry& file, const Recipe& recipe,
                            const std::shared_ptr<const Embedder>& embedder, const Work& work) {
    try {
        Pipeline pipeline(loadSource(file.path, recipe.read.maxFileMib));
        pipeline.setEmbedder(embedder);
        return reportOn(pipeline, recipe, file.docId, work);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::Option)
            throw;
        return reportOn(error, file.docId);
    }
}

Exit runReport(const Arguments& arguments) {
    const Recipe recipe = arguments.recipe();
    FindingSet gates;
    for (const std::string& name : commaSeparated(joined(arguments.values("fail-on"), ",")))
        gates.add(findingNamed(name));
    const Work work = terminalWork();
    const auto embedder = embedderFor(arguments, recipe);

    std::vector<DocumentReport> documents;
    bool failed = false;
    for (const std::string& operand : arguments.operands) {
        const bool isFolder = std::filesystem::is_directory(operand);
        for (const FolderEntry& file : isFolder ? filesIn(operand) : std::vector<FolderEntry>{{operand, operand}}) {
            const DocumentReport& report = documents.emplace_back(reportOnFile(file, recipe, embedder, work));
            // A folder may well hold files that are no documents.
            if (report.status == Status::Failed || (report.status == Status::Unsupported && !isFolder)) {
                say(file.path.string() + ": " + report.reason);
                failed = true;
            }
        }
    }
    print(arguments.has("json") ? reportJson(documents, recipe) : reportText(documents, recipe));

    const Statistics total = totalOf(documents).statistics;
    for (const Finding gate : gates.list())
        if (total.count(gate) > 0) {
            say("--fail-on met " + std::string(describe(gate).name) + " in " + counted(total.count(gate), "chunk") +
                ".");
            failed = true;
        }
    if (!failed && total.documents == 0)
        say(documents.size() == 1 ? documents[0].name + ": empty: " + documents[0].reason
                                  : "No document has any text.");
    return failed ? Exit::Failed : total.documents == 0 ? Exit::Empty : Exit::Ready;
}

} // namespace

Command reportCommand() {
    return {"report",
            "Prints statistics, the context budget and findings.",
            "PATH",
            -1,
            {{"json", "", "Print JSON."},
             {"fail-on", "FINDING,...", "Exit with 1 if a chunk has one of these findings.", Flag::Count::Repeated}},
            runReport};
}

} // namespace chunkscope::cli
