#pragma once

namespace chunkscope::ui {

/// Makes the application draw its controls flat, in the theme's colours. A second call does nothing.
void installFlatStyle();

} // namespace chunkscope::ui
