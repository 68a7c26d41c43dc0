#include "core/export/share/shared_page.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/export/share/cell_json.h"
#include "core/export/share/page_file.h"
#include "core/export/share/settings_grid.h"
#include "core/export/text/recipe_text.h"
#include "core/recipe/options.h"
#include "core/retrieval/questions/evidence.h"
#include "core/review/reviewed.h"

#include <array>

namespace chunkscope {

namespace {

/// In all cells of all grids. So many take about a megabyte of the file.
constexpr std::size_t mostChunksOnPage = 120'000;
/// A phone cannot be expected to open more.
constexpr std::size_t mostTextMib = 4;

/// The index of the value in the list, to which it is added if it is new.
std::size_t keptOnce(nlohmann::json& list, nlohmann::json value) {
    const auto index = static_cast<std::size_t>(std::find(list.begin(), list.end(), value) - list.begin());
    if (index == list.size())
        list.push_back(std::move(value));
    return index;
}

/// A tokenizer's file goes by its name, since its path may tell who the sender is.
std::string tokenizerLabel(const std::string& tokenizer) {
    return validUtf8(tokenizer.starts_with("hf:") ? tokenizer : std::filesystem::path(tokenizer).filename().string());
}

class PageBuilder {
public:
    PageBuilder(std::vector<SharedStep> steps, const Work& work)
        : steps_(std::move(steps)), work_(work), masking_(steps_, work) {
        for (const SharedStep& step : steps_)
            sceneCount_ += step.scenes.size();
    }

    SharedPage build(const std::string& title, bool isLesson) {
        auto steps = nlohmann::json::array();
        for (SharedStep& step : steps_)
            steps.push_back(stepJson(step));
        page_.html = sharedPageFile(masking_(title), {{"isLesson", isLesson}, {"texts", texts_}, {"steps", steps}},
                                    {{"grids", grids_}, {"tokenLists", tokenLists_}, {"phrases", phrases_.all()}});
        return std::move(page_);
    }

private:
    nlohmann::json stepJson(SharedStep& step) {
        constexpr std::array viewNames{"chunks", "tokens", "cleaning"};
        nlohmann::json json{
            {"title", masking_(step.title)}, {"note", step.note},
            {"query", masking_(step.query)}, {"view", viewNames.at(static_cast<std::size_t>(step.view))},
            {"choice", step.choice},         {"words", nlohmann::json::array()}};
        for (const std::string& words : step.words)
            json["words"].push_back(masking_(words));
        for (Scene& scene : step.scenes)
            json["scenes"].push_back(sceneJson(step, scene));
        return json;
    }

    nlohmann::json sceneJson(const SharedStep& step, Scene& scene) {
        const Result cleaned = scene.pipeline.clean(scene.recipe, work_);
        if (cleaned.text().size() > mostTextMib << 20U)
            throw Error(ErrorCode::Limit,
                        "The text is past the limit of " + grouped(mostTextMib) + " MiB for a shared page.",
                        "Share a part of it, such as one chapter.", cleaned.source->label());
        const PageText text(reviewed(scene.pipeline.run(scene.recipe, work_), scene.review, work_));
        const Result& own = text.result();
        const ChunkOptions& options = scene.recipe.chunk;
        const std::size_t found = step.show.empty() ? std::string::npos : own.text().find(step.show);
        nlohmann::json json{
            {"label", scene.label.empty() ? tokenizerLabel(scene.recipe.embedder.tokenizer) : scene.label},
            {"text", keptOnce(texts_, text.json(masking_))},
            {"grid", grids_.size()},
            {"strategy", describe(options.strategy).name},
            {"size", options.size},
            {"overlap", options.overlap.of(options.size)},
            {"place", found == std::string::npos ? 0 : text.onPage({found, found}).start},
            {"evidence", evidenceJson(step, text)}};
        if (step.view == SharedStep::View::Tokens && found != std::string::npos) {
            const Outline& outline = own.measured->outline;
            const std::size_t sentence = std::min(outline.sentenceAt(found), outline.sentences().size() - 1);
            const Span passage = text.onPage(outline.spanOf(outline.blockAround(sentence)));
            json["passage"] = {{"start", passage.start}, {"end", passage.end}};
        }
        if (step.view == SharedStep::View::Cleaning)
            json["edits"] = text.editsJson(masking_, work_);
        if (text.hasBlanks())
            page_.remarks.push_back("The text of " + counted(own.review->excluded, "excluded chunk") + " is blanked.");
        grids_.push_back(gridJson(step, scene, text));
        return json;
    }

    nlohmann::json evidenceJson(const SharedStep& step, const PageText& text) const {
        const Result& own = text.result();
        auto spans = nlohmann::json::array();
        for (const auto& places :
             locateEvidence(step.questions, {{own.source->name, *own.extracted, *own.cleaned}}, work_))
            for (const EvidencePlace& place : places)
                if (const Span span = text.onPage(place.span); !span.empty())
                    spans.push_back({{"start", span.start}, {"end", span.end}});
        return spans;
    }

    nlohmann::json gridJson(const SharedStep& step, Scene& scene, const PageText& text) {
        const Result& own = text.result();
        const SettingsGrid grid = step.isSlow ? smallGrid(own) : usualGrid(own, mostChunksOnPage / sceneCount_);
        const std::vector<ChunkOptions> settings = grid.cells(scene.recipe.chunk);
        const Review cuts{.cuts = scene.review.cuts};
        // The stages' own progress would make the bar start again for each cell.
        const Work quiet{work_.stop};
        Recipe recipe = scene.recipe;
        auto cells = nlohmann::json::array();
        for (const ChunkOptions& options : settings) {
            const double share = static_cast<double>(cells.size()) / static_cast<double>(settings.size());
            work_.report("Chunking at each setting",
                         (static_cast<double>(grids_.size()) + share) / static_cast<double>(sceneCount_));
            recipe.chunk = options;
            const Result result = inspected(reviewed(scene.pipeline.run(recipe, quiet), cuts, quiet), quiet);
            nlohmann::json cell = cellJson(result, text, phrases_);
            if (step.liveValues) {
                const LiveValues live = step.liveValues(scene.pipeline, result, quiet);
                cell["figures"] = live.figures;
                cell["hits"] = live.hits;
            }
            cells.push_back(std::move(cell));
        }
        page_.settings += settings.size();
        return {{"cells", std::move(cells)},
                {"unit", unitNoun(recipe.chunk.unit)},
                {"hasParents", recipe.chunk.parentSize > 0},
                {"cleaning", recipe.clean.rules.toString()},
                {"tokenizer", tokenizerLabel(recipe.embedder.tokenizer)},
                {"tokenList", keptOnce(tokenLists_, text.tokensJson())},
                {"tokenCount", own.analysis->statistics.textTokens},
                {"wordCount", own.analysis->statistics.textWords}};
    }

    std::vector<SharedStep> steps_;
    const Work& work_;
    PageMasking masking_;
    std::size_t sceneCount_ = 0;
    nlohmann::json texts_ = nlohmann::json::array();
    nlohmann::json grids_ = nlohmann::json::array();
    nlohmann::json tokenLists_ = nlohmann::json::array();
    Phrases phrases_;
    SharedPage page_;
};

} // namespace

SharedPage sharedLessonPage(const std::string& title, std::vector<SharedStep> steps, const Work& work) {
    return PageBuilder(std::move(steps), work).build(title, true);
}

SharedPage sharedDocumentPage(Pipeline pipeline, const Recipe& recipe, const Review& review, const Work& work) {
    applyCorrections(pipeline, recipe, review, work);
    const Result cleaned = pipeline.clean(recipe, work);
    // A title is often the first heading, which may be excluded.
    const bool opensExcluded =
        !review.verdicts.empty() && reviewed(pipeline.run(recipe, work), review, work).isExcluded(0);
    const std::string title = opensExcluded ? "" : cleaned.document().title;
    // A file's name can hold a masked name in a form that no rule knows, such as "jsmith_cv.pdf".
    const std::string untitled = recipe.clean.rules.has(Rule::Pii) ? "A document in chunks" : cleaned.source->name;
    return PageBuilder({{.scenes = {{std::move(pipeline), recipe, review}}}}, work)
        .build(title.empty() ? untitled : title, false);
}

} // namespace chunkscope
