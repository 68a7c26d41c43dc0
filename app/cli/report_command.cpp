#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/base/wording.h"
#include "core/corpus/record_models.h"
#include "core/export/report/report.h"

namespace chunkscope::cli {

namespace {

/// A document that fails is part of the report. Wrong options would fail every document, and end the run.
DocumentReport reportOnDocument(const Input& input, const ProjectDocument& document, const Services& services,
                                const Work& work) {
    // Several files may be named, and only their paths tell them apart.
    const std::string name = input.kind == Input::Kind::File ? input.path.string() : document.id;
    try {
        const Recipe recipe = recipeFor(input.project.recipe, document);
        Pipeline pipeline(loadSource(document.path, recipe.read.maxFileMib), services);
        return reportOn(pipeline, recipe, name, work);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::Option)
            throw;
        return reportOn(error, name);
    }
}

Exit runReport(const Arguments& arguments) {
    FindingSet gates;
    for (const std::string& name : commaSeparated(joined(arguments.values("fail-on"), ",")))
        gates.add(findingNamed(name));
    const Work work = terminalWork();

    std::vector<DocumentReport> documents;
    Recipe recipe;
    Services services;
    bool failed = false;
    for (const std::string& operand : arguments.operands) {
        const Input input = arguments.input(operand);
        if (services.models && input.project.recipe != recipe)
            throw Error(ErrorCode::Option,
                        "Its recipe differs from that of " + arguments.operands[0] + ", and a report has one.",
                        "Report on each by itself, or give them all one --recipe.", operand);
        recipe = input.project.recipe;
        if (!services.models || (!services.read && !input.isOneDocument()))
            services = arguments.services(input);
        loadRecordModels(*services.models, recipe, work);
        for (const ProjectDocument* document : input.documents()) {
            const DocumentReport& report = documents.emplace_back(reportOnDocument(input, *document, services, work));
            // A folder may well hold files that are no documents.
            if (report.status == Status::Failed || (report.status == Status::Unsupported && input.isOneDocument())) {
                say((input.kind == Input::Kind::Folder ? (input.path / document->id).string() : report.name) + ": " +
                    report.reason);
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
            withWorkerFlags({{"json", "", "Print JSON."},
                             {"fail-on", "FINDING,...", "Exit with 1 if a chunk has one of these findings.",
                              Flag::Count::Repeated}}),
            runReport};
}

} // namespace chunkscope::cli
