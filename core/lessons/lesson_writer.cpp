#include "core/lessons/lesson.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/lessons/bundled.h"
#include "core/recipe/recipe_json.h"

#include <nlohmann/json.hpp>

namespace chunkscope {

namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// Only the options that differ from the defaults, since people edit the file. A preset needs those that it stands for
/// beside it, so a recipe with one is written whole.
Json optionsOf(const Recipe& recipe, const fs::path& folder) {
    Json options = Json::parse(recipeToJson(withPathsRelativeTo(folder, recipe)));
    if (!recipe.embedder.preset.empty() || !recipe.embedder.model.empty() || !recipe.budget.preset.empty())
        return options;
    const Json defaults = Json::parse(recipeToJson({}));
    for (const auto& [name, value] : defaults.items())
        if (options[name] == value)
            options.erase(name);
    return options;
}

Json documentToJson(const LessonDocument& document, const fs::path& folder) {
    if (!document.source) {
        std::string name = fs::absolute(document.path).lexically_normal().lexically_proximate(folder).string();
        if (validUtf8(name) != name)
            throw Error(ErrorCode::Encoding, "A lesson cannot name this file, because its path is not UTF-8.",
                        "Rename it, and open it again.", validUtf8(document.path.string()));
        return name;
    }
    const Source& source = *document.source;
    // A file of the sample's name beside the lesson would be opened in its place.
    if (std::error_code ignored; isBundledSample(source) && !fs::exists(folder / source.name, ignored))
        return source.name;
    if (source.bytes.empty() || validUtf8(source.bytes) != source.bytes)
        throw Error(ErrorCode::Unsupported, "A lesson cannot hold this document, because it is empty or is not text.",
                    "Open it from a file.", source.name);
    return {{"name", source.name}, {"text", source.bytes}};
}

Json questionsToJson(const LessonStep& step) {
    if (!step.questionFile.empty())
        return step.questionFile;
    Json questions = Json::array();
    for (const Question& question : step.questions)
        questions.push_back(Json::parse(questionToJson(question)));
    return questions;
}

Json stepToJson(const LessonStep& step, const LessonStep& before, const fs::path& folder) {
    Json json{{"title", step.title}, {"text", step.text}};
    if (step.document != before.document)
        json["document"] = documentToJson(step.document, folder);
    if (step.questions != before.questions)
        json["questions"] = questionsToJson(step);
    if (Json options = optionsOf(step.recipe, folder); !options.empty())
        json["recipe"] = std::move(options);
    for (const Recipe& side : step.compare)
        json["compare"].push_back(optionsOf(side, folder));
    for (const auto& [name, field] : {std::pair{"view", &LessonStep::view},
                                      {"table", &LessonStep::table},
                                      {"section", &LessonStep::section},
                                      {"show", &LessonStep::show},
                                      {"query", &LessonStep::query}})
        if (step.*field != LessonStep().*field)
            json[name] = step.*field;
    if (step.budget > 0)
        json["budget"] = step.budget;
    if (step.withoutModel)
        json["without-model"] = {{"text", step.withoutModel->text},
                                 {"recipe", optionsOf(step.withoutModel->recipe, folder)}};
    return json;
}

} // namespace

void saveLesson(const Lesson& lesson, const fs::path& file) {
    const fs::path folder = fs::absolute(file).lexically_normal().parent_path();
    Json json{{"format", lessonFormat}, {"title", lesson.title}};
    if (!lesson.summary.empty())
        json["summary"] = lesson.summary;
    const LessonStep none;
    for (std::size_t i = 0; i < lesson.steps.size(); ++i)
        json["steps"].push_back(stepToJson(lesson.steps[i], i == 0 ? none : lesson.steps[i - 1], folder));
    const std::string text = json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
    try {
        // A lesson that could not be opened again, as with a misspelt figure, must not replace one that can.
        lessonFromJson(text, folder);
    } catch (const Error& error) {
        throw error.in(file.string());
    }
    writeFile(file, text);
}

} // namespace chunkscope
