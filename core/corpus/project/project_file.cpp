#include "core/base/error.h"
#include "core/corpus/project/project_json.h"
#include "core/models/models.h"
#include "core/recipe/recipe_json.h"
#include "core/review/corrections.h"

#include <algorithm>

namespace chunkscope {

namespace {

namespace fs = std::filesystem;

fs::path folderOf(const fs::path& file) {
    return fs::absolute(file).lexically_normal().parent_path();
}

/// Finds out which values are masked in each document.
struct ValueFinder {
    const KnownValues& known;
    const Work& work;
    Services services;

    MaskedValues valuesOf(const ProjectDocument& document, const Recipe& recipe) const {
        if (std::optional<MaskedValues> values = known ? known(document) : std::nullopt)
            return *values;
        try {
            Pipeline pipeline(loadSource(document.path, recipe.read.maxFileMib), services);
            applyCorrections(pipeline, recipe, document.review, work);
            return MaskedValues(pipeline.clean(recipe, work));
        } catch (const Error&) {
            // A document that is gone or locked must not keep the work from being saved. The patterns still apply.
            return {};
        }
    }
};

/// Nor must settings that contradict each other.
Recipe recipeOrShared(const Recipe& shared, const ProjectDocument& document) try {
    return recipeFor(shared, document);
} catch (const Error&) {
    return shared;
}

Project withoutPersonalData(Project project, const ValueFinder& finder) {
    CleanOptions options = project.recipe.clean;
    MaskedValues asked;
    for (ProjectDocument& document : project.documents) {
        const bool isAsked = std::ranges::any_of(
            project.questions, [&](const Question& question) { return question.mayQuote(document.id); });
        if (!isAsked && document.review.empty())
            continue;
        // A document's own settings may turn masking on.
        const Recipe recipe = recipeOrShared(project.recipe, document);
        const std::string masking = maskingOf(recipe.clean);
        if (masking.empty())
            continue;
        const auto dropIfUnsafe = [&](Quote& quote) { quote = quote.masking == masking ? quote : Quote(); };
        const bool hasNotes =
            std::ranges::any_of(document.review.verdicts, [](const Verdict& verdict) { return !verdict.note.empty(); });
        const MaskedValues values = hasNotes || isAsked || !document.review.corrections.empty()
                                        ? finder.valuesOf(document, recipe)
                                        : MaskedValues();
        for (Verdict& verdict : document.review.verdicts) {
            verdict.note = values.mask(verdict.note, recipe.clean);
            dropIfUnsafe(verdict.quote);
        }
        for (ManualCut& cut : document.review.cuts)
            dropIfUnsafe(cut.quote);
        for (Correction& correction : document.review.corrections) {
            correction.text = values.mask(correction.text, recipe.clean);
            dropIfUnsafe(correction.quote);
        }
        if (isAsked) {
            asked += values;
            options.rules = options.rules.with(Rule::Pii);
        }
    }
    if (!options.rules.has(Rule::Pii))
        return project;
    for (Question& question : project.questions) {
        question.forEachText([&](std::string& text) { text = asked.mask(text, options); });
        question.otherFields =
            maskJson(question.otherFields, [&](std::string_view text) { return asked.mask(text, options); });
    }
    return project;
}

void refuseToReplaceNewer(const fs::path& file) {
    try {
        if (std::error_code ignored; fs::is_regular_file(file, ignored))
            projectFromJson(readFile(file), folderOf(file));
    } catch (const Error& error) {
        if (error.code() == ErrorCode::Unsupported)
            throw Error(error.code(), error.cause(), "Save under another name.", file.string());
    }
}

void saveNames(const Recipe& recipe, const fs::path& file) {
    std::error_code ignored;
    if (!fs::exists(file, ignored))
        writeFile(file, {});
    // The new file takes the permissions of the one that it replaces before it gets any bytes.
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write, ignored);
    writeFile(file, findOption("mask-names").get(recipe) + "\n");
}

void loadNames(Recipe& recipe, const fs::path& file) {
    if (std::error_code ignored; !fs::exists(file, ignored))
        throw Error(ErrorCode::Io, "The project's names to mask are kept in " + file.string() + ", which is missing.",
                    "Copy that file here too, or write [] into it to go without them.");
    try {
        findOption("mask-names").set(recipe, readFile(file));
    } catch (const Error& error) {
        throw Error(ErrorCode::Damaged, error.cause(), error.remedy(), file.string());
    }
}

} // namespace

fs::path namesFile(const fs::path& projectFile) {
    return projectFile.parent_path() / ("." + projectFile.filename().string() + ".names");
}

Project loadProject(const fs::path& file) {
    try {
        ParsedProject parsed = projectFromJson(readFile(file), folderOf(file));
        if (parsed.needsNames)
            loadNames(parsed.project.recipe, namesFile(file));
        for (std::optional<Recipe>* pinned : {&parsed.project.pinned.a, &parsed.project.pinned.c})
            if (*pinned)
                (*pinned)->clean.maskNames = parsed.project.recipe.clean.maskNames;
        return std::move(parsed.project);
    } catch (const Error& error) {
        throw error.in(file.string());
    }
}

Recipe loadRecipeOrProject(const fs::path& file) {
    return ownKindOf(file) == OwnKind::Project ? loadProject(file).recipe : loadRecipe(file);
}

void saveProject(const Project& project, const fs::path& file, const KnownValues& known, const Work& work,
                 const Services& services) {
    refuseToReplaceNewer(file);
    const ValueFinder finder{
        known, work, {services.models ? services.models : std::make_shared<Models>(), services.read}};
    const std::string json = projectToJson(withoutPersonalData(project, finder), folderOf(file));
    AtomicFile output(file);
    output.write(json);
    if (!project.recipe.clean.maskNames.empty())
        saveNames(project.recipe, namesFile(file));
    output.commit();
    if (std::error_code ignored; project.recipe.clean.maskNames.empty())
        fs::remove(namesFile(file), ignored);
}

} // namespace chunkscope
