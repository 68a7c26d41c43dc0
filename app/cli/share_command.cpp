#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/corpus/project/project_export.h"
#include "core/corpus/record_models.h"
#include "core/lessons/lesson_page.h"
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

Exit shareLesson(Lesson lesson, const Arguments& arguments, const std::string& target) {
    refuseToOverwrite(arguments.operands[0], target);
    for (LessonStep& step : lesson.steps) {
        refuseToOverwrite(step.document.path, target);
        step.recipe = arguments.recipe(step.recipe);
        for (Recipe& other : step.compare)
            other = arguments.recipe(other);
        if (step.withoutModel)
            step.withoutModel->recipe = arguments.recipe(step.withoutModel->recipe);
        refuseUnaskedDownload(playable(step).recipe);
    }
    Output output(target);
    const auto models = std::make_shared<const Models>(consentOf(arguments.settings));
    writePage(sharedLesson(lesson, {models}, terminalWork()), output);
    return Exit::Ready;
}

Exit runShare(const Arguments& arguments) {
    const std::string& name = arguments.operands[0];
    const std::string target = arguments.value("output");
    if (ownKindOf(std::filesystem::path(name)) == OwnKind::Lesson)
        return shareLesson(loadLesson(name), arguments, target);
    std::error_code ignored;
    if ((name == tourLesson || std::ranges::count(bundledLessons(), name) > 0) &&
        !std::filesystem::exists(name, ignored))
        return shareLesson(bundledLesson(name), arguments, target);
    return shareDocument(arguments, target);
}

} // namespace

Command shareCommand() {
    return {"share",
            "Writes one HTML file in which anyone can try strategies, sizes and overlaps on a document, a lesson's "
            "file, or a bundled lesson such as 03-overlap.",
            "FILE|LESSON",
            1,
            {{"output", "PAGE.html", "The file to write.", Flag::Count::Required, 'o'}, documentFlag()},
            runShare};
}

} // namespace chunkscope::cli
