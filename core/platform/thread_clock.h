#pragma once

namespace chunkscope {

/// The processor time that the calling thread has used. Unlike the wall clock, it does not run while the thread waits.
double threadSeconds();

} // namespace chunkscope
