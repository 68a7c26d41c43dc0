#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/corpus/project/returned_review.h"

namespace chunkscope::cli {

namespace {

Exit runImport(const Arguments& arguments) {
    const std::filesystem::path file = arguments.operands[0];
    if (inputKindOf(file) != Input::Kind::Project || arguments.operands.size() < 2)
        throw Error(ErrorCode::Option, "Verdicts are imported into a project.",
                    "Give a .chunkscope file first, and then the reviewers' files.");
    Project project = loadProject(file);
    refreshDocuments(project);
    const std::string reviewer = collapsed(validUtf8(arguments.value("reviewer")));
    std::vector<ReturnedVerdict> all;
    for (const std::string& review : std::span(arguments.operands).subspan(1)) {
        for (ReturnedVerdict& returned : readReturnedReview(review, arguments.value("encoding"))) {
            if (returned.verdict.author.empty() && reviewer.empty())
                throw Error(ErrorCode::Damaged, "A verdict has no reviewer's name.",
                            "Fill in the \"reviewer\" column, or give the name with --reviewer.", review);
            if (returned.verdict.author.empty())
                returned.verdict.author = reviewer;
            all.push_back(std::move(returned));
        }
    }
    const ImportSummary summary = importVerdicts(project, all);
    if (summary.counts.added + summary.counts.replaced > 0)
        saveProject(project, file, {}, terminalWork());
    say(summary.text());
    return summary.strangers.empty() ? Exit::Ready : Exit::Failed;
}

} // namespace

Command importCommand() {
    return {"import",
            "Takes verdicts from review pages' files and filled-in CSV files into a project.",
            "PROJECT REVIEW",
            -1,
            {{"reviewer", "NAME", "The author of verdicts for which a CSV names none."},
             {"encoding", "NAME", "Of CSV files that were not saved as UTF-8."}},
            runImport,
            false};
}

} // namespace chunkscope::cli
