#include "core/corpus/project/input_report.h"

#include "core/review/reviewed.h"

#include <algorithm>

namespace chunkscope {

DocumentReport reportOnDocument(const Input& input, const ProjectDocument& document, const Services& services,
                                const Work& work) {
    // Several files may be named, and only their paths tell them apart.
    const std::string name = input.kind == Input::Kind::File ? input.path.string() : document.id;
    try {
        const Recipe recipe = recipeFor(input.project.recipe, document);
        Pipeline pipeline(loadSource(document.path, recipe.read.maxFileMib), services);
        return reportOnResult(pipeline, runReviewed(pipeline, recipe, document.review, true, work), name, work);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::Option)
            throw;
        return reportOn(error, name);
    }
}

void settleProblems(std::vector<DocumentReport>& reports, const std::vector<AcceptedProblems>& accepted) {
    addNearCopies(reports);
    for (std::size_t i = 0; i < reports.size(); ++i)
        std::erase_if(reports[i].problems, [&](const Problem& problem) {
            return std::ranges::count(accepted[i], nameOf(problem.kind)) > 0;
        });
}

} // namespace chunkscope
