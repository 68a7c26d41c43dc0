#pragma once

// The Chunks view, which is the heart of the window, with the figures and tables about the chunks. Start at
// chunks_view.cpp. The controls that set the recipe are in settings/.

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window.
void installChunks(Shell& shell);

// The parts of installChunks.

/// The cleaned text with its chunks, the minimap, and the table of chunks.
void installChunksView(Shell& shell);
/// The table of findings, the gravest first, each row leading to its place in the text.
void installFindingsTable(Shell& shell);
/// The chunk set's totals and cost, and the histogram of sizes.
void installTotalsSections(Shell& shell);
/// The selected chunk's figures, and why it starts and ends where it does.
void installChunkSection(Shell& shell);
/// The dedupe controls, the links between twins, and the dimming of chunks that exports leave out.
void installDuplicates(Shell& shell);

} // namespace chunkscope::ui
