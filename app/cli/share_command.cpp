#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/corpus/project/project_export.h"
#include "core/export/share/shared_page.h"
#include "core/review/corrections.h"

namespace chunkscope::cli {

namespace {

void writePage(const SharedPage& page, Output& output) {
    output.write(page.html);
    output.finish();
    std::ranges::for_each(page.remarks, say);
}

Exit shareDocument(const Arguments& arguments, const std::string& target) {
    const Input input = arguments.input(arguments.operands[0]);
    const ProjectDocument document = arguments.chosenDocument(input);
    refuseToOverwrite(input.path, target);
    for (const ProjectDocument& each : input.project.documents)
        refuseToOverwrite(each.path, target);
    const Recipe recipe = recipeFor(input.project.recipe, document);
    const Work work = terminalWork();
    Pipeline pipeline(loadSource(document.path, recipe.read.maxFileMib), arguments.services(input));
    applyCorrections(pipeline, recipe, document.review, work);
    if (!announce(pipeline.clean(recipe, work)))
        return Exit::Empty;
    Output output(target);
    writePage(sharedDocumentPage(pipeline, recipe, document.review, work), output);
    return Exit::Ready;
}

Exit runShare(const Arguments& arguments) {
    return shareDocument(arguments, arguments.value("output"));
}

} // namespace

Command shareCommand() {
    return {"share",
            "Writes one HTML file in which anyone can try strategies, sizes and overlaps on a document or a lesson.",
            "FILE|LESSON",
            1,
            {{"output", "PAGE.html", "The file to write.", Flag::Count::Required, 'o'}, documentFlag()},
            runShare};
}

} // namespace chunkscope::cli
