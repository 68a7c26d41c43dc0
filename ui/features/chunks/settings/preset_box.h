#pragma once

#include <string>
#include <string_view>

#include <QString>

class QComboBox;

namespace chunkscope::ui {

class Section;
class Shell;

/// Adds a row that chooses among the chat models' presets, and a note on the chosen one. Choosing a model allows the
/// download of its tokenizer.
void addChatModelBox(Shell& shell, Section& section);

/// Sets an option that may name a tokenizer, as something that the user asked for: it may be downloaded.
void chooseWithDownload(Shell& shell, std::string_view option, const std::string& value);

/// Makes the list of a narrow box as wide as its entries.
void fitPopup(QComboBox& box);

} // namespace chunkscope::ui
