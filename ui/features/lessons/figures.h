#pragma once

#include "core/pipeline/pipeline.h"
#include "core/retrieval/questions/questions.h"

#include <QString>

// A lesson's text names live figures in braces: "{chunks}" gives "12", and "{chunks:chunk}" gives "12 chunks".
namespace chunkscope::ui {

/// What the figures are taken from.
struct FigureSource {
    /// With its inspection.
    Result result;
    Pipeline pipeline;
    std::size_t selected = 0;
    /// The `passage-` figures are of the paragraph that holds these words.
    std::string passage;
    std::vector<Question> questions;
    /// As a Retrieval has it.
    std::size_t budget = 0;
};

/// The paragraph that holds the words, or else the first. The result must have chunks.
Span passageOf(const Result& result, std::string_view words);

/// Throws an Error if the text names a figure that does not exist.
void checkFigures(const QString& text);

/// The text as rich text, with the figures in bold. Without a source, and where one has no value, they are "…".
QString withFigures(const QString& text, FigureSource* source, const Work& work = {});

} // namespace chunkscope::ui
