#include "core/corpus/project/project_json.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/recipe/recipe_json.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace chunkscope {

namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr std::array<std::string_view, 4> cutNames{"split", "merge", "start", "end"};
static_assert(cutNames.size() == static_cast<std::size_t>(ManualCut::Kind::End) + 1);
constexpr std::array<std::string_view, 3> correctionNames{"replace", "heading", "leave-out-section"};
static_assert(correctionNames.size() == static_cast<std::size_t>(Correction::Kind::LeaveOutSection) + 1);
constexpr std::array pinnedSides{std::pair("a", &PinnedRecipes::a), std::pair("c", &PinnedRecipes::c)};
constexpr int deepestHeadingLevel = 6;
/// Copying and writing JSON recurse. A question's own fields may go 64 levels deep.
constexpr int deepestNesting = 72;

[[noreturn]] void refuse(const std::string& cause) {
    throw Error(ErrorCode::Damaged, "The project is damaged: " + cause + ".", "Correct it, or open an earlier copy.");
}

void put(Json& object, const char* name, const std::string& text) {
    if (!text.empty())
        object[name] = text;
}

/// A field that is absent or null is empty.
const Json& field(const Json& object, const char* name, Json::value_t type) {
    static const Json none;
    if (!object.is_object())
        refuse(fmt::format("what should hold \"{}\" is not an object", name));
    const auto found = object.find(name);
    if (found == object.end() || found->is_null())
        return none;
    if (found->type() != type)
        refuse(fmt::format("\"{}\" is of the type {}, not {}", name, found->type_name(), Json(type).type_name()));
    return *found;
}

std::string textIn(const Json& object, const char* name) {
    const Json& value = field(object, name, Json::value_t::string);
    return value.is_null() ? std::string() : value.get<std::string>();
}

const Json& listIn(const Json& object, const char* name) {
    return field(object, name, Json::value_t::array);
}

/// A path that is not UTF-8 is written as its bytes.
Json pathToJson(const fs::path& path, const fs::path& from) {
    const std::string text =
        (path.empty() ? path : fs::absolute(path).lexically_normal()).lexically_proximate(from).generic_string();
    return validUtf8(text) == text ? Json(text) : Json(std::vector<unsigned char>(text.begin(), text.end()));
}

fs::path pathIn(const Json& object, const char* name, const fs::path& from, const std::string& otherwise) {
    std::string text;
    if (object.contains(name) && object[name].is_array())
        for (const Json& byte : object[name])
            text += static_cast<char>(byte.get<unsigned char>());
    else
        text = textIn(object, name);
    const fs::path path = (from / (text.empty() ? otherwise : text)).lexically_normal();
    return path.has_filename() ? path : path.parent_path();
}

void putPassage(Json& object, const Quote& quote, const Anchor& anchor) {
    put(object, "quote", quote.text);
    put(object, "masking", quote.masking);
    object["place"] = placeText(anchor);
}

Json documentToJson(const ProjectDocument& document, const fs::path& folder) {
    Json json{{"doc_id", document.id}};
    if (const Json path = pathToJson(document.path, folder); path != document.id)
        json["path"] = path;
    put(json, "sha256", document.sha256);
    put(json, "as", document.options.format);
    put(json, "encoding", document.options.encoding);
    put(json, "ocr-language", document.options.ocrLanguage);
    for (const auto& [name, value] : document.options.settings)
        json["settings"][name] = value;
    if (document.leftOut)
        json["left-out"] = true;
    if (!document.acceptedProblems.empty())
        json["accepted-problems"] = document.acceptedProblems;
    for (const auto& [key, value] : document.options.metadata)
        json["metadata"][key] = value;
    for (const Verdict& verdict : document.review.verdicts) {
        Json& entry = json["verdicts"].emplace_back();
        put(entry, "verdict", std::string(nameOf(verdict.judgement)));
        put(entry, "note", verdict.note);
        put(entry, "author", verdict.author);
        putPassage(entry, verdict.quote, verdict.anchor);
    }
    for (const ManualCut& cut : document.review.cuts) {
        Json& entry = json["cuts"].emplace_back();
        entry["cut"] = cutNames.at(static_cast<std::size_t>(cut.kind));
        putPassage(entry, cut.quote, cut.anchor);
    }
    for (const Correction& correction : document.review.corrections) {
        Json& entry = json["corrections"].emplace_back();
        entry["correction"] = correctionNames.at(static_cast<std::size_t>(correction.kind));
        put(entry, "text", correction.text);
        if (correction.kind == Correction::Kind::Heading)
            entry["level"] = correction.level;
        putPassage(entry, correction.quote, correction.anchor);
    }
    return json;
}

Review reviewIn(const Json& json) {
    const auto quoteIn = [](const Json& entry) { return Quote{textIn(entry, "quote"), textIn(entry, "masking")}; };
    Review review;
    for (const Json& entry : listIn(json, "verdicts")) {
        const std::optional<Judgement> judgement = judgementNamed(textIn(entry, "verdict"));
        if (!judgement)
            refuse("a \"verdict\" is none of accept, flag and exclude");
        review.verdicts.push_back({anchorFromPlace(textIn(entry, "place")), *judgement, textIn(entry, "note"),
                                   textIn(entry, "author"), quoteIn(entry)});
    }
    for (const Json& entry : listIn(json, "cuts")) {
        const auto* name = std::ranges::find(cutNames, textIn(entry, "cut"));
        if (name == cutNames.end())
            refuse("a \"cut\" is none of split, merge, start and end");
        review.cuts.push_back({anchorFromPlace(textIn(entry, "place")),
                               static_cast<ManualCut::Kind>(name - cutNames.begin()), quoteIn(entry)});
    }
    for (const Json& entry : listIn(json, "corrections")) {
        const auto* name = std::ranges::find(correctionNames, textIn(entry, "correction"));
        if (name == correctionNames.end())
            refuse("a \"correction\" is none of replace, heading and leave-out-section");
        const Json level = entry.value("level", Json(0));
        if (!level.is_number() || level < 0 || level > deepestHeadingLevel)
            refuse("a heading's \"level\" is not a number from 0 to 6");
        const std::string text = textIn(entry, "text");
        if (text.find('\0') != std::string::npos)
            refuse("the \"text\" of a correction holds a NUL");
        review.corrections.push_back({anchorFromPlace(textIn(entry, "place")),
                                      static_cast<Correction::Kind>(name - correctionNames.begin()), text,
                                      level.get<std::uint8_t>(), quoteIn(entry)});
    }
    return review;
}

ProjectDocument documentFromJson(const Json& json, const fs::path& folder) {
    ProjectDocument document{.id = textIn(json, "doc_id")};
    if (document.id.empty())
        refuse("a document has no \"doc_id\"");
    try {
        document.path = pathIn(json, "path", folder, document.id);
        document.sha256 = textIn(json, "sha256");
        document.options = {textIn(json, "as"), textIn(json, "encoding"), textIn(json, "ocr-language")};
        for (const auto& [key, value] : field(json, "metadata", Json::value_t::object).items())
            document.options.metadata[key] = value.is_string() ? value.get<std::string>() : value.dump();
        for (const auto& [name, value] : field(json, "settings", Json::value_t::object).items())
            document.options.settings.emplace_back(name, value.is_string() ? value.get<std::string>() : value.dump());
        document.leftOut = field(json, "left-out", Json::value_t::boolean) == true;
        for (const Json& problem : listIn(json, "accepted-problems"))
            document.acceptedProblems.push_back(problem.get<std::string>());
        document.review = reviewIn(json);
    } catch (const Error& error) {
        throw Error(error.code(), "At the document " + document.id + ": " + error.cause(), error.remedy());
    }
    return document;
}

void checkFormat(const Json& json) {
    if (!json.is_object() || !json.contains("format") || !json["format"].is_number() || !isFormatNumber(json["format"]))
        refuse("it has no \"format\" number");
    if (json["format"] > projectFormat)
        throw Error(ErrorCode::Unsupported,
                    fmt::format("The project has format {}, and this version reads up to {}.", json["format"].dump(),
                                projectFormat),
                    "Open it with a newer Chunkscope; it was left as it is.");
}

ParsedProject parsedProject(const Json& json, const fs::path& base) {
    checkFormat(json);
    if (!json.contains("documents"))
        refuse("it has no \"documents\"");
    Project project{pathIn(json, "folder", base, "."), field(json, "whole-folder", Json::value_t::boolean) == true};
    if (const Json& recipe = field(json, "recipe", Json::value_t::object); !recipe.is_null())
        project.recipe = withPathsFrom(base, recipeFromJson(recipe.dump()));
    for (const Json& question : listIn(json, "questions"))
        project.questions.push_back(questionFromJson(question.dump()));
    if (const Json& tuning = field(json, "tuning", Json::value_t::object); !tuning.is_null())
        project.tuning = tuning.dump();
    if (const Json& pinned = field(json, "compare", Json::value_t::object); !pinned.is_null())
        for (const auto& [name, side] : pinnedSides)
            if (const Json& recipe = field(pinned, name, Json::value_t::object); !recipe.is_null())
                project.pinned.*side = withPathsFrom(base, recipeFromJson(recipe.dump()));

    for (const Json& document : listIn(json, "documents"))
        project.documents.push_back(documentFromJson(document, project.folder));
    std::ranges::sort(project.documents, {}, &ProjectDocument::id);
    if (const auto twice = std::ranges::adjacent_find(project.documents, {}, &ProjectDocument::id);
        twice != project.documents.end())
        refuse("it lists the document " + twice->id + " twice");
    return {std::move(project), field(json, "names-file", Json::value_t::boolean) == true};
}

} // namespace

std::string projectToJson(const Project& project, const fs::path& base) {
    const Recipe recipe = withPathsRelativeTo(base, project.recipe);
    Json json{{"format", projectFormat},
              {"folder", pathToJson(project.folder, base)},
              {"whole-folder", project.wholeFolder},
              {"recipe", Json::parse(publicRecipeJson(recipe))}};
    if (!recipe.clean.maskNames.empty())
        json["names-file"] = true;
    json["questions"] = Json::array();
    for (const Question& question : project.questions)
        json["questions"].push_back(Json::parse(questionToJson(question)));
    json["documents"] = Json::array();
    for (const ProjectDocument& document : project.documents)
        json["documents"].push_back(documentToJson(document, project.folder));
    if (!project.tuning.empty())
        json["tuning"] = Json::parse(project.tuning);
    for (const auto& [name, side] : pinnedSides)
        if (const std::optional<Recipe>& pinned = project.pinned.*side)
            json["compare"][name] = Json::parse(publicRecipeJson(withPathsRelativeTo(base, *pinned)));
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string maskJson(const std::string& json, const std::function<std::string(std::string_view)>& mask) {
    const auto visit = [&](int, Json::parse_event_t event, Json& value) {
        if (event == Json::parse_event_t::value && (value.is_string() || value.is_number())) {
            const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
            if (const std::string masked = mask(text); masked != text)
                value = masked;
        }
        return true;
    };
    return json.empty() ? json : Json::parse(json, visit).dump();
}

ParsedProject projectFromJson(std::string_view text, const fs::path& base) {
    const auto boundDepth = [](int depth, Json::parse_event_t, Json&) {
        if (depth > deepestNesting)
            refuse("its values are nested too deeply");
        return true;
    };
    try {
        return parsedProject(Json::parse(text, boundDepth), base);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        refuse(validUtf8(message.substr(message.find("] ") + 2)));
    } catch (const Error& error) {
        throw error.code() == ErrorCode::Option ? Error(ErrorCode::Damaged, error.cause(), error.remedy()) : error;
    }
}

} // namespace chunkscope
