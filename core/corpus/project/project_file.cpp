#include "core/base/error.h"
#include "core/corpus/project/project_json.h"
#include "core/pipeline/pipeline.h"
#include "core/recipe/options.h"

#include <algorithm>

namespace chunkscope {

namespace {

namespace fs = std::filesystem;

fs::path folderOf(const fs::path& file) {
    return fs::absolute(file).lexically_normal().parent_path();
}

MaskedValues valuesOf(const Project& project, const ProjectDocument& document, const KnownValues& known,
                      const Work& work) {
    if (std::optional<MaskedValues> values = known ? known(document) : std::nullopt)
        return *values;
    try {
        Pipeline pipeline(loadSource(document.path, project.recipe.read.maxFileMib));
        return MaskedValues(pipeline.clean(recipeFor(project.recipe, document.options), work));
    } catch (const Error&) {
        // A document that is gone or locked must not keep the work from being saved. The patterns still apply.
        return {};
    }
}

Project withoutPersonalData(Project project, const KnownValues& known, const Work& work) {
    const CleanOptions& options = project.recipe.clean;
    const std::string masking = maskingOf(options);
    if (masking.empty())
        return project;
    const auto dropIfUnsafe = [&](Quote& quote) { quote = quote.masking == masking ? quote : Quote(); };
    MaskedValues asked;
    for (ProjectDocument& document : project.documents) {
        const bool hasNotes =
            std::ranges::any_of(document.review.verdicts, [](const Verdict& verdict) { return !verdict.note.empty(); });
        const bool isAsked = std::ranges::any_of(project.questions, [&](const Question& question) {
            return question.docId.empty() || question.docId == document.id;
        });
        const MaskedValues values = hasNotes || isAsked ? valuesOf(project, document, known, work) : MaskedValues();
        for (Verdict& verdict : document.review.verdicts) {
            verdict.note = values.mask(verdict.note, options);
            dropIfUnsafe(verdict.quote);
        }
        for (ManualCut& cut : document.review.cuts)
            dropIfUnsafe(cut.quote);
        if (isAsked)
            asked += values;
    }
    for (Question& question : project.questions) {
        question.question = asked.mask(question.question, options);
        for (std::string& passage : question.evidence)
            passage = asked.mask(passage, options);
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
        return std::move(parsed.project);
    } catch (const Error& error) {
        throw error.in(file.string());
    }
}

void saveProject(const Project& project, const fs::path& file, const KnownValues& known, const Work& work) {
    refuseToReplaceNewer(file);
    const std::string json = projectToJson(withoutPersonalData(project, known, work), folderOf(file));
    AtomicFile output(file);
    output.write(json);
    if (!project.recipe.clean.maskNames.empty())
        saveNames(project.recipe, namesFile(file));
    output.commit();
    if (std::error_code ignored; project.recipe.clean.maskNames.empty())
        fs::remove(namesFile(file), ignored);
}

} // namespace chunkscope
