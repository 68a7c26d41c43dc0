#pragma once

#include <filesystem>
#include <memory>

namespace chunkscope {
struct Source;
}

namespace chunkscope::ui {

class Workbench;

/// Open, recent files, the sample, Reload and Quit.
void installFileActions(Workbench& bench);

/// The document's name on a button that lists the recent files.
void installDocumentButton(Workbench& bench);

/// Puts a file or a folder first among the recent ones.
void rememberRecent(const std::filesystem::path& path);

/// The bundled handbook.
std::shared_ptr<const Source> sampleSource();

/// A size at which several of the sample's chunks are on screen at once.
constexpr std::size_t sampleChunkSize = 96;

} // namespace chunkscope::ui
