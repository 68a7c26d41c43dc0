#pragma once

// Measuring how well chunks are retrieved: questions with their evidence, queries, scores, and the sweep over many
// recipes. Start at questions_tab.cpp. What these parts share is `Tuning`, in ui/session/tuning.h.

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window.
void installTune(Shell& shell);

// The parts of installTune.

/// Pinning, the underlines of evidence, the Questions table, and question files.
void installQuestionsTab(Shell& shell);
/// Any query: its top k lit up in the text, and the prompt that they would make.
void installQueryTab(Shell& shell);
/// How much is retrieved, and the means of the questions' scores.
void installScoreSections(Shell& shell);
/// The sweep, its heat map and its recommendation.
void installSweepSection(Shell& shell);
/// The endpoint's address and model, and the question that comes before any text is sent to it.
void installEndpointSection(Shell& shell);
/// While an endpoint is connected: each chunk's similarity to its neighbours and to the document.
void installSimilaritySection(Shell& shell);

} // namespace chunkscope::ui
