#include <chunkscope/chunkscope.h>
#include <chunkscope/pdf.h>

#include <iostream>

int main(int, char** argv) {
    chunkscope::addPdfFormats();
    std::cout << chunkscope::Chunker().chunkFile(argv[1]).text;
}
