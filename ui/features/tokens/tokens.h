#pragma once

// The Tokens view, which colours each token of the text, cleaned or as it was read. Start at tokens_view.cpp.
// token_layer.h draws the tokens, and selection_section.h counts what is selected.

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window.
void installTokens(Shell& shell);

} // namespace chunkscope::ui
