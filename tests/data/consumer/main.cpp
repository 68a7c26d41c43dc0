#include <chunkscope/chunkscope.h>

#include <iostream>

int main(int, char** argv) {
    const auto chunker = chunkscope::Chunker::fromRecipe(argv[1]);
    for (const chunkscope::Record& record : chunker.chunkFile(argv[2]).records)
        std::cout << chunkscope::jsonLine(record);
}
