#include "tests/support/places.h"

#include "core/platform/files.h"

#include <QTemporaryDir>

namespace chunkscope::test {

namespace fs = std::filesystem;

fs::path sourceFile(std::string_view name) {
    return fs::path(SOURCE_DIR) / name;
}

fs::path dataFile(std::string_view name) {
    return sourceFile("tests/data") / name;
}

fs::path corpusFile(std::string_view name) {
    return sourceFile("../shared/corpus") / name;
}

fs::path program(std::string_view name) {
    return fs::path(PROGRAM_DIR) / name;
}

Scratch::Scratch() {
    QTemporaryDir folder;
    folder.setAutoRemove(false);
    path_ = folder.path().toStdString();
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path Scratch::write(std::string_view name, std::string_view bytes) const {
    fs::path file = path_ / name;
    fs::create_directories(file.parent_path());
    writeFile(file, bytes);
    return file;
}

} // namespace chunkscope::test
