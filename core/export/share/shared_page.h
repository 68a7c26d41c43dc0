#pragma once

// core/export/share writes one HTML file in which anyone can try strategies, sizes and overlaps without the program.
// The page has no chunker: the functions below run the pipeline for each setting of a grid (settings_grid.h), and
// the scripts in resources/share look the results up. masking.h keeps personal data out of it.

#include "core/pipeline/pipeline.h"
#include "core/retrieval/questions/questions.h"
#include "core/review/review.h"

#include <functional>
#include <string>
#include <vector>

namespace chunkscope {

/// A document under a recipe, whose strategy, size and overlap the reader can change.
struct Scene {
    /// With the review's corrections.
    Pipeline pipeline;
    Recipe recipe;
    /// Its manual cuts are made at every setting, and the text of its excluded chunks is blanked.
    Review review;
    /// What the reader chooses it by, where a step has several: "o200k_base".
    std::string label;
};

/// The parts of a lesson's step that change with the settings.
struct LiveValues {
    /// The values of the text's figures: one list, or one for each chunk that may be selected.
    std::vector<std::vector<std::string>> figures;
    /// The chunks that the step's query finds, best first.
    std::vector<std::size_t> hits;
};

struct SharedStep {
    enum class View { Chunks, Tokens, Cleaning };

    /// At least one. The step opens with the first.
    std::vector<Scene> scenes;
    /// What the scenes differ in: "Tokenizer".
    std::string choice;
    View view = View::Chunks;
    std::string title;
    /// The step's text, cut where its figures stand.
    std::vector<std::string> words;
    /// What the program would show here, and the page does not.
    std::string note;
    /// Words of the cleaned text to bring into sight.
    std::string show;
    std::string query;
    /// Their evidence is underlined.
    std::vector<Question> questions;
    /// Called with the inspected result of each setting. May be empty.
    std::function<LiveValues(const Pipeline&, const Result&, const Work&)> liveValues;
    /// `liveValues` runs a model, so the grid is kept small.
    bool isSlow = false;
};

struct SharedPage {
    std::string html;
    /// How many settings it holds the chunks of.
    std::size_t settings = 0;
    /// Whole sentences for the sender, on what the page leaves out.
    std::vector<std::string> remarks;
};

/// The page of a lesson. If one scene masks personal data, all do. Throws an Error for a text past the limit.
SharedPage sharedLessonPage(const std::string& title, std::vector<SharedStep> steps, const Work& work = {});

/// The page of one document. It holds the cleaned text, and nothing that cleaning removed.
SharedPage sharedDocumentPage(Pipeline pipeline, const Recipe& recipe, const Review& review = {},
                              const Work& work = {});

} // namespace chunkscope
