#pragma once

class QWidget;

namespace chunkscope::ui {

class Section;
class Shell;

enum class ModelRole { Embedding, Reranker, Names };

/// Adds a box that shows and sets the recipe's model for this role, and gives the widget that holds it with its label
/// and note. It offers presets, a name on Hugging Face and a folder, and for embeddings an endpoint. A model that must
/// be downloaded enters the recipe only once it has arrived.
///
/// Choosing an embedding model also turns a lexical search into a dense one, and choosing none turns it back.
QWidget* addModelChooser(Shell& shell, Section& section, ModelRole role);

} // namespace chunkscope::ui
