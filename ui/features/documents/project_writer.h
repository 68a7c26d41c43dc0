#pragma once

#include "core/corpus/project/project.h"

namespace chunkscope::ui {

class Session;

/// A function for another thread that saves the open project as it is now, and gives back what it saved. A typed text
/// or the sample is first written beside the file, since a project holds its documents by their paths.
std::function<Project(const Work&)> projectWriter(Session& session, const std::filesystem::path& file);

} // namespace chunkscope::ui
