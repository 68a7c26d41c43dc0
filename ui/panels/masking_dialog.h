#pragma once

class QWidget;

namespace chunkscope::ui {

class State;

/// Asks what `pii` masks: kinds, the region of phone numbers, and names to mask or keep. Does not wait for the answer.
void openMaskingDialog(State& state, QWidget& parent);

} // namespace chunkscope::ui
