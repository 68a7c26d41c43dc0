#pragma once

// The Tokens view, which colours each token of the text, cleaned or as it was read, for one tokenizer or two. Start at
// tokens_view.cpp. token_pane.h is one tokenizer's side: token_layer.h draws its tokens, and id_row.h lists their ids.
// selection_section.h counts what is selected.

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window.
void installTokens(Shell& shell);

} // namespace chunkscope::ui
