#pragma once

#include "core/review/reviewed.h"
#include "ui/shell/ids.h"
#include "ui/widgets/row_table.h"

// How review work is named and coloured, wherever it is shown.
namespace chunkscope::ui {

/// Accept, Flag or Exclude, as the menu and the buttons offer it.
struct VerdictCommand {
    ActionId id;
    Judgement judgement;
    /// With the menu's "&".
    QString text;
    QString tip;
    Qt::Key key;
};

std::vector<VerdictCommand> verdictCommands();

/// "✓", "⚑", "✕" or "✎"
QString markOf(Judgement judgement);
QColor colorOf(Judgement judgement);
/// "accepted"
QString wordOf(Judgement judgement);
/// "✓ accepted", "✎ note"
QString labelOf(Judgement judgement);

/// One line for each verdict on the chunk, with its author and note. Empty if there is none.
QString verdictLines(const Result& result, std::size_t chunk);

/// Whether a verdict on the chunk was given before it changed.
bool hasStaleVerdict(const Result& result, std::size_t chunk);

} // namespace chunkscope::ui
