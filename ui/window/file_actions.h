#pragma once

#include <memory>

namespace chunkscope {
struct Source;
}

namespace chunkscope::ui {

class Workbench;

/// Open, recent files, the sample, Reload and Quit.
void installFileActions(Workbench& bench);

/// The document's name in the window's title, and on a button that lists the recent files.
void installDocumentButton(Workbench& bench);

/// The bundled handbook.
std::shared_ptr<const Source> sampleSource();

/// A size at which several of the sample's chunks are on screen at once.
constexpr std::size_t sampleChunkSize = 96;

} // namespace chunkscope::ui
