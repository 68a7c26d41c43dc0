#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/base/wording.h"
#include "core/read/extraction_cache.h"

namespace chunkscope::cli {

namespace {

Exit runCache(const Arguments& arguments) {
    if (arguments.has("clear"))
        clearExtractionCache();
    print(counted(extractionCacheSize(), "byte") + " in " + printable(extractionCacheFolder().string()) + "\n");
    return Exit::Ready;
}

} // namespace

Command cacheCommand() {
    return {.name = "cache",
            .help = "Shows the size and the place of the kept text of scans and long PDFs.",
            .operandCount = 0,
            .flags = {{"clear", "", "Remove it all first."}},
            .run = runCache,
            .takesRecipe = false};
}

} // namespace chunkscope::cli
