#include "core/lessons/lesson_page.h"

#include "core/lessons/figures.h"
#include "core/models/models.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// In a longer text, figures such as {id} stay with the chunk that the step shows, since the page would have to hold
/// them for every chunk of every setting.
constexpr std::size_t longestTextWithFiguresOfEachChunk = 8192;

std::vector<std::string> textsOf(const std::vector<TextRun>& runs, bool figures) {
    std::vector<std::string> texts;
    for (const TextRun& run : runs)
        if (run.isFigure == figures)
            texts.push_back(run.text);
    return texts;
}

LiveValues liveValuesOf(const LessonStep& step, const Pipeline& pipeline, const Result& result, const Work& work) {
    FigureSource source{result, pipeline, 0, step.show, step.questions, step.budget, step.query};
    if (result.chunks().empty())
        return {{textsOf(withFigures(step.text, nullptr), true)}};
    source.selected = chunkOf(result, step.show);
    const std::vector<TextRun> runs = withFigures(step.text, &source, work);
    LiveValues live{{textsOf(runs, true)}};
    if (result.text().size() <= longestTextWithFiguresOfEachChunk &&
        std::ranges::any_of(runs, &TextRun::isOfSelection)) {
        live.figures.clear();
        for (source.selected = 0; source.selected < result.chunks().size(); ++source.selected)
            live.figures.push_back(textsOf(withFigures(step.text, &source, work), true));
    }
    // All other figures come from the cleaned text, but a file's name is not masked.
    if (result.recipe.clean.rules.has(Rule::Pii))
        for (std::vector<std::string>& values : live.figures)
            std::ranges::replace(values, result.source->name, std::string("[FILE NAME]"));
    for (const Hit& hit : hitsOf(source, work))
        live.hits.push_back(hit.chunk);
    return live;
}

/// The step's own recipe first, and then what the reader may choose in its place.
void addScenes(SharedStep& shared, const LessonStep& step, const Pipeline& pipeline) {
    shared.scenes.push_back({pipeline, step.recipe});
    if (!step.compare.empty()) {
        shared.choice = "Recipe";
        shared.scenes[0].label = "B";
        for (const Recipe& other : step.compare)
            shared.scenes.push_back({pipeline, other, {}, shared.scenes.size() == 1 ? "A" : "C"});
    } else if (shared.view == SharedStep::View::Tokens) {
        shared.choice = "Tokenizer";
        for (const char* builtIn : {"cl100k_base", "o200k_base"})
            if (step.recipe.embedder.tokenizer != builtIn)
                shared.scenes.emplace_back(Scene{pipeline, step.recipe}).recipe.embedder.tokenizer = builtIn;
    }
}

std::string noteOn(const LessonStep& step) {
    if (!step.compare.empty())
        return "Chunkscope shows the recipes side by side. Here, choose one at a time under “Recipe”.";
    if (step.view != "chunks" && step.view != "tokens" && step.view != "cleaning")
        return "This step is about a view of Chunkscope that this page does not have. You see its chunks instead.";
    return {};
}

SharedStep sharedStep(const LessonStep& step, const Pipeline& pipeline, const Services& services) {
    using View = SharedStep::View;
    SharedStep shared{.view = step.view == "tokens"     ? View::Tokens
                              : step.view == "cleaning" ? View::Cleaning
                                                        : View::Chunks,
                      .title = step.title,
                      .words = textsOf(withFigures(step.text, nullptr), false),
                      .note = noteOn(step),
                      .show = step.show,
                      .query = step.query,
                      .questions = step.questions,
                      .liveValues = std::bind_front(liveValuesOf, step),
                      .isSlow = services.models &&
                                (services.models->hasEmbedder(step.recipe) || !step.recipe.retrieval.reranker.empty())};
    addScenes(shared, step, pipeline);
    return shared;
}

} // namespace

SharedPage sharedLesson(const Lesson& lesson, const Services& services, const Work& work) {
    std::vector<SharedStep> steps;
    std::optional<Pipeline> pipeline;
    for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
        const LessonStep step = playable(lesson.steps[index]);
        try {
            if (index == 0 || step.document != lesson.steps[index - 1].document)
                pipeline.emplace(step.document.load(step.recipe.read), services);
            // The step's scenes are copies, which then need not read the file again.
            pipeline->clean(step.recipe, work);
        } catch (const Error& error) {
            throw Error(error.code(), "Step " + std::to_string(index + 1) + ": " + error.cause(), error.remedy(),
                        error.file());
        }
        steps.push_back(sharedStep(step, *pipeline, services));
    }
    return sharedLessonPage(lesson.title, std::move(steps), work);
}

} // namespace chunkscope
