#pragma once

// Measuring how well chunks are retrieved, and finding a better recipe. Start at view/tune_view.cpp, which puts the
// Tune view together. sweep/ tries many recipes and draws them, and questions/ takes questions in and lists them. What
// all parts share is `Tuning`, in ui/session/tuning.h.

namespace chunkscope::ui {

class QuestionIntake;
class Shell;
class Sweeper;

/// Adds all of this folder to the window.
void installTune(Shell& shell);

// The parts of installTune.

/// The advice, the charts, and the questions with the reason for each miss.
void installTuneView(Shell& shell, Sweeper& sweeper, QuestionIntake& intake);

/// Pinning, the underlines of evidence, and the Questions table below the text.
void installQuestionsTab(Shell& shell, QuestionIntake& intake);

/// Any query: its top k lit up in the text, and the prompt that they would make.
void installQueryTab(Shell& shell);

/// How chunks are retrieved, and the means of the questions' scores.
void installScoreSections(Shell& shell);

} // namespace chunkscope::ui
