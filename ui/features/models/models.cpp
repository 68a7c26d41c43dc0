#include "ui/features/models/models.h"

namespace chunkscope::ui {

void installModels(Shell& shell) {
    installMissingModels(shell);
    installEndpointSection(shell);
    installSimilaritySection(shell);
}

} // namespace chunkscope::ui
