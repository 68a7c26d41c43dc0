#pragma once

#include "core/retrieval/scores/scorer.h"

// A lesson's text names live figures in braces: "{chunks}" gives "12", and "{chunks:chunk}" gives "12 chunks".
namespace chunkscope {

/// What the figures are taken from.
struct FigureSource {
    /// With its inspection.
    Result result;
    /// The one that made the result.
    Pipeline pipeline;
    std::size_t selected = 0;
    /// A step's `show`. The `passage-` figures are of the paragraph that holds these words.
    std::string passage;
    std::vector<Question> questions;
    /// As a Retrieval has it.
    std::size_t budget = 0;
    std::string query;
    Scorer scorer;
};

/// A run of a step's text: plain words, or the value of one figure.
struct TextRun {
    std::string text;
    bool isFigure = false;
    /// It is a figure of the selected chunk, such as {id}.
    bool isOfSelection = false;
};

/// The paragraph that holds the words, or else the first. The result must have chunks.
Span passageOf(const Result& result, std::string_view words);

/// The first chunk that holds the start of the words, or else the first of all. The result must have chunks.
std::size_t chunkOf(const Result& result, std::string_view words);

/// What the source's query finds with the recipe's own search, best first. Throws an Error if that cannot be had.
std::vector<Hit> hitsOf(FigureSource& source, const Work& work = {});

/// Throws an Error if the text names a figure that does not exist.
void checkFigures(std::string_view text);

/// The text with its figures filled in. Without a source, and where a figure has no value, it is "…". Scores and hits
/// come from the recipe's own search, which may run its models.
std::vector<TextRun> withFigures(std::string_view text, FigureSource* source, const Work& work = {});

} // namespace chunkscope
