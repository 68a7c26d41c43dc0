#pragma once

class QWidget;

namespace chunkscope::ui {

class State;

/// Edits the recipe's find-and-replace rules, and tries them on the open document as they are typed. Does not wait
/// for the answer.
void openOwnRulesDialog(State& state, QWidget& parent);

} // namespace chunkscope::ui
