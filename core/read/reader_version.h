#pragma once

namespace chunkscope {

/// Raise it whenever any reader gives another Document for the same bytes and options. It is part of the keys of the
/// extraction cache and of a batch's results, so that they read the file again.
constexpr int extractionVersion = 2;

} // namespace chunkscope
