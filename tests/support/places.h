#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace chunkscope::test {

/// A file under tests/data.
std::filesystem::path dataFile(std::string_view name);

/// A file of the checkout, such as "resources/models.json".
std::filesystem::path sourceFile(std::string_view name);

/// A file of the optional corpus of real documents beside the checkout. See REQUIRE_CORPUS.
std::filesystem::path corpusFile(std::string_view name);

/// One of the built programs.
std::filesystem::path program(std::string_view name);

/// A fresh folder that is removed with the object.
class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const std::filesystem::path& path() const { return path_; }

    /// Writes a file, with the folders that its name needs, and gives its path.
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

} // namespace chunkscope::test

/// Skips the test, visibly, where the corpus is absent.
#define REQUIRE_CORPUS()                                                                                               \
    if (!std::filesystem::exists(chunkscope::test::corpusFile("")))                                                    \
    QSKIP("../shared/corpus is absent")
