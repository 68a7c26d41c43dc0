#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/base/wording.h"
#include "core/corpus/project/input_report.h"
#include "core/corpus/record_models.h"

#include <set>

namespace chunkscope::cli {

namespace {

/// What --fail-on names. "garbled" is both a finding of chunks and a problem of documents.
struct Gates {
    explicit Gates(const Arguments& arguments) {
        for (const std::string& name : commaSeparated(joined(arguments.values("fail-on"), ","))) {
            const bool isProblem = std::ranges::count(allProblemNames(), name) > 0;
            const bool isFinding = std::ranges::count(allFindings(), name, &FindingInfo::name) > 0;
            if (!isProblem && !isFinding)
                throw unknown(name);
            if (isProblem)
                problems.insert(name);
            if (isFinding)
                findings.add(findingNamed(name));
        }
    }

    static Error unknown(const std::string& name) {
        std::vector<std::string> names;
        for (const FindingInfo& info : allFindings())
            if (std::ranges::count(allProblemNames(), info.name) == 0)
                names.emplace_back(info.name);
        names.insert(names.end(), allProblemNames().begin(), allProblemNames().end());
        return {ErrorCode::Option, "There is no finding or problem \"" + name + "\".",
                "For --fail-on, choose from " + joined(names, ", ") + "."};
    }

    /// Says each that is met. A finding does not count in a document where the user has accepted its namesake problem.
    bool anyIsMet(const std::vector<DocumentReport>& documents, const std::vector<AcceptedProblems>& accepted) const {
        std::map<std::string, std::string> met;
        for (const Finding finding : findings.list()) {
            const std::string name(describe(finding).name);
            std::size_t chunks = 0;
            for (std::size_t i = 0; i < documents.size(); ++i)
                chunks += std::ranges::count(accepted[i], name) > 0 ? 0 : documents[i].statistics.count(finding);
            if (chunks > 0)
                met.emplace(name, counted(chunks, "chunk"));
        }
        for (const std::string& name : problems) {
            const auto hasIt = [&](const DocumentReport& report) {
                return std::ranges::any_of(report.problems, [&](const Problem& p) { return nameOf(p.kind) == name; });
            };
            if (const auto count = std::ranges::count_if(documents, hasIt); count > 0)
                met.emplace(name, counted(count, "document"));
        }
        for (const auto& [name, where] : met)
            say(joined({"--fail-on met", name, "in", where}, " ") + ".");
        return !met.empty();
    }

    FindingSet findings;
    std::set<std::string> problems;
};

Exit runReport(const Arguments& arguments) {
    const Gates gates(arguments);
    const Work work = terminalWork();

    std::vector<DocumentReport> documents;
    std::vector<AcceptedProblems> accepted;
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
            accepted.push_back(document->acceptedProblems);
            // A folder may well hold files that are no documents.
            if (report.status == Status::Failed || (report.status == Status::Unsupported && input.isOneDocument())) {
                say((input.kind == Input::Kind::Folder ? (input.path / document->id).string() : report.name) + ": " +
                    report.reason);
                failed = true;
            }
        }
    }
    settleProblems(documents, accepted);
    print(arguments.has("json") ? reportJson(documents, recipe) : reportText(documents, recipe));

    const Statistics total = totalOf(documents).statistics;
    failed = gates.anyIsMet(documents, accepted) || failed;
    if (!failed && total.documents == 0)
        say(documents.size() == 1 ? documents[0].name + ": empty: " + documents[0].reason
                                  : "No document has any text.");
    return failed ? Exit::Failed : total.documents == 0 ? Exit::Empty : Exit::Ready;
}

} // namespace

Command reportCommand() {
    return {"report",
            "Prints statistics, the context budget, findings and problems, and which documents need a look.",
            "PATH",
            -1,
            withWorkerFlags({{"json", "", "Print JSON."},
                             {"fail-on", "NAME,...",
                              "Exit with 1 if a chunk has one of these findings, or a document such a problem.",
                              Flag::Count::Repeated}}),
            runReport};
}

} // namespace chunkscope::cli
