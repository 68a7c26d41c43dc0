#pragma once

// The Documents view: which documents were read badly, and the means to mend them. Start at documents_view.cpp, which
// has the ranked table and its filters. reading_pane.h is the page beside its text, problem_sections.cpp the right
// panel, and settings_section.cpp the settings for some documents.

namespace chunkscope::ui {

class Shell;

void installDocumentsView(Shell& shell);

// The parts of installDocumentsView.

/// Each problem of the chosen document with its remedies, and the document's figures.
void installProblemSections(Shell& shell);
/// The settings for one document, a type of file or a pattern; and in the other views, a note that some apply.
void installSettingsSections(Shell& shell);

} // namespace chunkscope::ui
