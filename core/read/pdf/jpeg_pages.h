#pragma once

#include "core/read/source.h"
#include "core/recipe/recipe.h"

#include <functional>
#include <memory>
#include <stop_token>
#include <string>

namespace chunkscope {

/// A function that gives a page, from 0, as a JPEG file that is just large enough to read. It throws as
/// PageRenderer::render does. This is what ExportOptions::pictures takes.
std::function<std::string(std::size_t page, const std::stop_token&)> jpegPages(std::shared_ptr<const Source> source,
                                                                               const ReadOptions& options);

} // namespace chunkscope
