#include "core/lessons/lesson.h"

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/lessons/bundled.h"
#include "core/models/models.h"

namespace chunkscope {

std::shared_ptr<const Source> LessonDocument::load(const ReadOptions& options) const {
    return source ? source : std::make_shared<const Source>(loadSource(path, options.maxFileMib));
}

bool LessonDocument::operator==(const LessonDocument& other) const {
    if (source && other.source)
        return source == other.source || (source->name == other.source->name && source->bytes == other.source->bytes);
    return source == other.source && path == other.path;
}

std::vector<std::string> missingModelsOf(const Recipe& recipe) {
    std::vector<std::string> missing;
    for (const std::string& model : {recipe.embedder.model, recipe.retrieval.reranker, recipe.clean.nameModel})
        if (!model.empty() && Models::needsDownload(model))
            missing.push_back(model);
    return missing;
}

LessonStep playable(LessonStep step) {
    if (step.withoutModel && !missingModelsOf(step.recipe).empty()) {
        step.text = step.withoutModel->text;
        step.recipe = step.withoutModel->recipe;
        std::erase_if(step.compare, [](const Recipe& side) { return !missingModelsOf(side).empty(); });
    }
    return step;
}

std::vector<std::string> bundledLessons() {
    std::vector<std::string> names;
    for (const auto& [file, bytes] : bundledLessonFiles())
        if (std::string name = std::filesystem::path(file).stem().string(); name != tourLesson)
            names.push_back(std::move(name));
    return names;
}

Lesson bundledLesson(std::string_view name) {
    const auto found = bundledLessonFiles().find(std::string(name) + ".json");
    if (found == bundledLessonFiles().end())
        throw Error(ErrorCode::Option, "There is no bundled lesson \"" + std::string(name) + "\".",
                    "Choose from " + joined(bundledLessons(), ", ") + " and " + std::string(tourLesson) + ".");
    return lessonFromJson(found->second, std::nullopt);
}

} // namespace chunkscope
