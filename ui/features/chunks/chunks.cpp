#include "ui/features/chunks/chunks.h"

#include "ui/features/chunks/settings/settings.h"

namespace chunkscope::ui {

void installChunks(Shell& shell) {
    installChunksView(shell);
    installFindingsTable(shell);
    installTotalsSections(shell);
    installChunkSection(shell);
    installDuplicates(shell);
    installChunkSettings(shell);
}

} // namespace chunkscope::ui
