#include "core/export/share/masking.h"

#include "core/base/utf8.h"

#include <algorithm>

namespace chunkscope {

namespace {

std::vector<TextCorrection> maskedPassages(const Result& result) {
    std::vector<TextCorrection> passages;
    for (const AppliedEdit edit : result.cleaned->edits)
        if (edit.rule == Rule::Pii && !edit.source.empty())
            passages.push_back({edit.source, std::string(edit.replacement)});
    return passages;
}

/// What the others mask in the same text and `own` does not, in order and with overlapping passages joined.
std::vector<TextCorrection> missedPassages(const Result& own, const std::vector<Result>& all) {
    const std::vector<TextCorrection> known = maskedPassages(own);
    std::vector<TextCorrection> missed;
    for (const Result& other : all) {
        if (other.recipe.clean == own.recipe.clean || other.extracted->text != own.extracted->text)
            continue;
        for (const TextCorrection& passage : maskedPassages(other))
            if (std::ranges::none_of(known, [&](const auto& each) { return each.source.contains(passage.source); }))
                missed.push_back(passage);
    }
    std::ranges::sort(missed, {}, &TextCorrection::source);
    std::vector<TextCorrection> apart;
    for (const TextCorrection& passage : missed) {
        if (apart.empty() || !apart.back().source.intersects(passage.source))
            apart.push_back(passage);
        else
            apart.back().source.end = std::max(apart.back().source.end, passage.source.end);
    }
    return apart;
}

void takeOverMasking(CleanOptions& options, const CleanOptions& masking) {
    CleanOptions combined = masking;
    combined.rules = options.rules.with(Rule::Pii);
    combined.language = options.language;
    combined.replacements = options.replacements;
    options = combined;
}

} // namespace

PageMasking::PageMasking(std::vector<SharedStep>& steps, const Work& work) {
    std::vector<Scene*> scenes;
    for (SharedStep& step : steps)
        for (Scene& scene : step.scenes)
            scenes.push_back(&scene);
    const auto masks = [](const Scene* scene) { return scene->recipe.clean.rules.has(Rule::Pii); };
    const auto first = std::ranges::find_if(scenes, masks);
    if (first == scenes.end())
        return;
    options_ = (*first)->recipe.clean;

    std::vector<Result> cleaned;
    for (Scene* scene : scenes) {
        if (!masks(scene))
            takeOverMasking(scene->recipe.clean, *options_);
        values_ += MaskedValues(cleaned.emplace_back(scene->pipeline.clean(scene->recipe, work)));
        // A name that the user gave is masked in a step's words even if no document has it.
        std::ranges::copy(scene->recipe.clean.maskNames, std::back_inserter(options_->maskNames));
    }
    for (std::size_t index = 0; index < scenes.size(); ++index)
        if (auto missed = missedPassages(cleaned[index], cleaned); !missed.empty())
            scenes[index]->pipeline.setCorrections(std::move(missed));
}

std::string PageMasking::operator()(std::string_view text) const {
    return options_ ? values_.mask(validUtf8(text), *options_) : validUtf8(text);
}

} // namespace chunkscope
