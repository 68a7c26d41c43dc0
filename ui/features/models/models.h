#pragma once

// Getting the recipe's models ready, and what an embedding model says about the chunks. Start at missing_models.cpp.
// The boxes that choose a model are in ui/shell/model_chooser.h, since several features show them.

namespace chunkscope::ui {

class Shell;

/// Adds all of this folder to the window.
void installModels(Shell& shell);

// The parts of installModels.

/// Offers to download the models that a loaded recipe or project names, if they are not on this computer.
void installMissingModels(Shell& shell);
/// The endpoint's address and model, and the question that comes before any text is sent to it.
void installEndpointSection(Shell& shell);
/// With an embedding model or an endpoint: each chunk's similarity to its neighbours and to the document.
void installSimilaritySection(Shell& shell);

} // namespace chunkscope::ui
