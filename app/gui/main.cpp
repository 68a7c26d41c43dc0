#include "core/corpus/batch/batch.h"
#include "core/read/pdf/pdf_formats.h"
#include "ui/window/launch.h"

int main(int argc, char** argv) {
    chunkscope::addPdfFormats();
    chunkscope::serveBatchIfAsked(argc, argv);
    return chunkscope::ui::launch(argc, argv);
}
