#pragma once

// The Cleaning view, which shows what each rule did to the extracted text, and the controls of the rules. Start at
// cleaning_view.cpp. redline_panes.h shows the texts, line_pairs.h lines up before with after, and redline_layer.h
// draws the edits.

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window.
void installCleaning(Shell& shell);

// The parts of installCleaning.

/// The text with every edit marked, inline or side by side, and outlines around masks and [URL] in the Chunks view.
void installCleaningView(Shell& shell);
/// The cleaning preset, and a checkbox for each rule with what it did.
void installCleaningSection(Shell& shell);

// The section opens these dialogs. Neither waits for the answer.

/// Asks what `pii` masks: kinds, the region of phone numbers, and names to mask or keep.
void openMaskingDialog(Shell& shell);
/// Edits the recipe's find-and-replace rules, and tries them on the open document as they are typed.
void openOwnRulesDialog(Shell& shell);

} // namespace chunkscope::ui
