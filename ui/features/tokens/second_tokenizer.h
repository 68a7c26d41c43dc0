#pragma once

#include <functional>
#include <string>

class QComboBox;

namespace chunkscope::ui {

class Shell;

/// A box that chooses a tokenizer to show beside the recipe's, and leaves the recipe as it is. `chosen` gets a name as
/// `loadTokenizer` takes it, once that one has been loaded, or an empty one for none.
QComboBox* makeSecondTokenizerBox(Shell& shell, const std::function<void(const std::string& name)>& chosen);

} // namespace chunkscope::ui
