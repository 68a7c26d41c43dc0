#pragma once

#include "core/read/source.h"

#include <map>
#include <memory>
#include <string_view>

// The files of resources/samples and resources/lessons, which are compiled in.
namespace chunkscope {

/// A sample by its file's name, such as "handbook.md"; null if there is none. Each call gives a new object.
std::shared_ptr<const Source> bundledSample(std::string_view name);

/// Whether the source has no file, and has a sample's name and bytes.
bool isBundledSample(const Source& source);

/// The bytes of each lesson by its file's name, such as "tour.json".
const std::map<std::string_view, std::string_view>& bundledLessonFiles();

} // namespace chunkscope
