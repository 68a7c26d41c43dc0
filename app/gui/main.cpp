#include "core/corpus/worker_main.h"
#include "core/read/pdf/pdf_formats.h"
#include "ui/launch.h"

int main(int argc, char** argv) {
    chunkscope::addPdfFormats();
    chunkscope::serveWorkerIfAsked(argc, argv);
    return chunkscope::ui::launch(argc, argv);
}
