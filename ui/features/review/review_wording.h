#pragma once

#include "core/review/reviewed.h"
#include "ui/widgets/row_table.h"

// How review work is named and coloured, wherever it is shown.
namespace chunkscope::ui {

/// "✓", "⚑", "✕" or "✎"
QString markOf(Judgement judgement);
QColor colorOf(Judgement judgement);
/// "✓ accepted", "✎ note"
QString labelOf(Judgement judgement);

/// One line for each verdict on the chunk, with its author and note. Empty if there is none.
QString verdictLines(const Result& result, std::size_t chunk);

/// Whether a verdict on the chunk was given before it changed.
bool hasStaleVerdict(const Result& result, std::size_t chunk);

} // namespace chunkscope::ui
