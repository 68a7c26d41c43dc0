#pragma once

namespace chunkscope::ui {

class TextView;

/// Lets screen readers read the view's text, caret and selection. They are given the part that is in sight, so that
/// this too costs the same for any length of text.
void makeAccessible(TextView& view);

} // namespace chunkscope::ui
