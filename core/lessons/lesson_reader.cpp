#include "core/lessons/lesson.h"

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/lessons/bundled.h"
#include "core/lessons/figures.h"
#include "core/read/decode.h"
#include "core/recipe/recipe_json.h"
#include "core/text/lines.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <climits>

namespace chunkscope {

namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// Well past the deepest value of a lesson, which is a rule in an override of a side of Compare.
constexpr int deepestLessonValue = 32;
constexpr std::size_t mostComparedRecipes = 2;

Error wrong(const std::string& cause) {
    return {ErrorCode::Damaged, cause, "The manual's page on lessons describes the file."};
}

Json parsedLesson(const std::string& text) try {
    return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
        if (depth > deepestLessonValue)
            throw wrong("Its values are nested too deeply.");
        return true;
    });
} catch (const Json::parse_error& error) {
    throw wrong(fmt::format("Line {} is not valid JSON.", 1 + countLineEnds(text.substr(0, error.byte))));
} catch (const Json::out_of_range&) {
    throw wrong("It holds a number that is too large.");
}

void allowOnly(const Json& object, std::string_view what, const std::vector<std::string>& keys) {
    if (!object.is_object())
        throw wrong(fmt::format("{} must be an object with the fields {}.", what, joined(keys, ", ")));
    for (const auto& item : object.items())
        if (std::ranges::count(keys, item.key()) == 0)
            throw wrong(fmt::format("There is no field \"{}\"; the fields are {}.", item.key(), joined(keys, ", ")));
}

std::string requiredText(const Json& object, const std::string& key) {
    if (!object.contains(key) || !object[key].is_string() || object[key].get_ref<const std::string&>().empty())
        throw wrong(fmt::format("\"{}\" must be a text that is not empty.", key));
    return object[key];
}

std::string optionalText(const Json& object, const std::string& key, const std::string& otherwise = {}) {
    return object.contains(key) ? requiredText(object, key) : otherwise;
}

std::string textWithFigures(const Json& object) {
    std::string text = requiredText(object, "text");
    checkFigures(text);
    return text;
}

std::size_t budgetOf(const Json& step) {
    if (!step.contains("budget"))
        return 0;
    const Json& budget = step["budget"];
    if (!budget.is_number() || budget < 1 || budget > INT_MAX || budget != budget.get<std::size_t>())
        throw wrong("\"budget\" must be a whole number of tokens, 1 or more.");
    return budget;
}

class StepReader {
public:
    StepReader(std::optional<fs::path> folder, std::vector<std::string> views)
        : folder_(std::move(folder)), views_(std::move(views)) {}

    /// The document and the questions carry over from the step before.
    LessonStep next(const Json& json) {
        allowOnly(json, "A step",
                  {"title", "text", "document", "recipe", "view", "table", "section", "show", "query", "compare",
                   "questions", "budget", "without-model"});
        step_.title = requiredText(json, "title");
        step_.text = textWithFigures(json);
        step_.table = optionalText(json, "table");
        step_.section = optionalText(json, "section");
        step_.show = optionalText(json, "show");
        step_.query = optionalText(json, "query");
        step_.budget = budgetOf(json);
        step_.view = optionalText(json, "view", LessonStep().view);
        if (!views_.empty() && std::ranges::count(views_, step_.view) == 0)
            throw wrong(fmt::format("There is no view \"{}\"; the views are {}.", step_.view, joined(views_, ", ")));
        step_.recipe = recipeOf(json.value("recipe", Json::object()));
        step_.compare = comparedIn(json);
        step_.withoutModel = withoutModelIn(json);
        if (json.contains("document") || step_.document == LessonDocument())
            step_.document = documentIn(json);
        if (json.contains("questions"))
            readQuestions(json);
        return step_;
    }

private:
    Recipe recipeOf(Json options) const {
        if (!options.is_object())
            throw wrong("A recipe must be an object of options.");
        if (!options["format"].is_number())
            options["format"] = 1;
        const Recipe recipe = recipeFromJson(options.dump());
        return folder_ ? withPathsFrom(*folder_, recipe) : recipe;
    }

    std::vector<Recipe> comparedIn(const Json& step) const {
        const Json sides = step.value("compare", Json::array());
        if (!sides.is_array() || sides.size() > mostComparedRecipes)
            throw wrong("\"compare\" must be a list of one or two recipes.");
        std::vector<Recipe> recipes;
        for (const Json& side : sides)
            recipes.push_back(recipeOf(side));
        return recipes;
    }

    std::optional<LessonStep::WithoutModel> withoutModelIn(const Json& step) const {
        if (!step.contains("without-model"))
            return std::nullopt;
        const Json& json = step["without-model"];
        allowOnly(json, "\"without-model\"", {"text", "recipe"});
        return LessonStep::WithoutModel{textWithFigures(json), recipeOf(json.value("recipe", Json::object()))};
    }

    LessonDocument documentIn(const Json& step) const {
        if (!step.contains("document") || !step["document"].is_object())
            return located(requiredText(step, "document"));
        const Json& held = step["document"];
        allowOnly(held, "\"document\"", {"name", "text"});
        return {.source = std::make_shared<Source>(Source{requiredText(held, "name"), requiredText(held, "text")})};
    }

    void readQuestions(const Json& step) {
        step_.questions.clear();
        step_.questionFile.clear();
        if (step["questions"].is_array()) {
            for (const Json& question : step["questions"])
                step_.questions.push_back(questionFromJson(question.dump()));
            return;
        }
        step_.questionFile = requiredText(step, "questions");
        step_.questions = parseQuestions(decodeText(located(step_.questionFile).load({})->bytes, {}));
    }

    LessonDocument located(const std::string& name) const {
        if (std::error_code ignored; folder_ && fs::is_regular_file(*folder_ / name, ignored))
            return {.path = fs::absolute(*folder_ / name).lexically_normal()};
        if (auto sample = bundledSample(name))
            return {.source = std::move(sample)};
        throw wrong(fmt::format("\"{}\" is neither beside the lesson nor one of the samples.", name));
    }

    std::optional<fs::path> folder_;
    std::vector<std::string> views_;
    LessonStep step_;
};

} // namespace

Lesson lessonFromJson(std::string_view bytes, const std::optional<fs::path>& folder,
                      const std::vector<std::string>& views) {
    const Json json = parsedLesson(decodeText(bytes, {}));
    const bool hasFormat = json.contains("format") && json["format"].is_number() && isFormatNumber(json["format"]);
    if (hasFormat && json["format"] > lessonFormat)
        throw Error(ErrorCode::Unsupported, "The lesson has a newer format than this version reads.",
                    "Open it with a newer Chunkscope.");
    if (!hasFormat || !json.contains("steps") || !json["steps"].is_array() || json["steps"].empty())
        throw wrong(R"(This is not a lesson: it needs a "format" number and "steps".)");
    allowOnly(json, "A lesson", {"format", "title", "summary", "steps"});

    Lesson lesson{requiredText(json, "title"), optionalText(json, "summary")};
    StepReader reader(folder, views);
    for (const Json& step : json["steps"]) {
        try {
            lesson.steps.push_back(reader.next(step));
        } catch (const Error& error) {
            throw Error(error.code(), fmt::format("Step {}: {}", lesson.steps.size() + 1, error.cause()),
                        error.remedy());
        }
    }
    return lesson;
}

Lesson loadLesson(const fs::path& file, const std::vector<std::string>& views) try {
    return lessonFromJson(readFile(file), file.parent_path(), views);
} catch (const Error& error) {
    throw error.in(file.string());
}

} // namespace chunkscope
