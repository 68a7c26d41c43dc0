#pragma once

#include "core/retrieval/scores/scorer.h"
#include "ui/widgets/text/mark_layer.h"

namespace chunkscope::ui {

/// The result's cleaned text, as a text view and its marks take it.
std::shared_ptr<const Document> documentOf(const Result& result);

/// An underline for each passage of evidence in one of the documents that were scored.
std::vector<MarkLayer::Mark> evidenceMarks(const Evaluation& evaluation, const std::vector<Question>& questions,
                                           std::size_t document);

} // namespace chunkscope::ui
