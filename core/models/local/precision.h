#pragma once

#include "core/models/local/encoder/encoder.h"

namespace chunkscope {

class LocalModel;

/// The fastest encoder that this processor offers and that proves accurate for this model: on a few sample texts, it
/// is compared with the one in 32 bits. The variable CHUNKSCOPE_PRECISION (float32, bfloat16 or int8) overrides the
/// choice. Of the model, all but the encoder must be ready. Throws an Error, or Cancelled.
std::unique_ptr<const encoder::Encoder> fastestAccurateEncoder(const LocalModel& model, const Work& work);

} // namespace chunkscope
