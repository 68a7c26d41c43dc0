#pragma once

#include "core/models/parts.h"

// For each sentence, from 0 to 1, how much the subject changes before it: the text on its two sides is compared, and
// the dip in their likeness is ranked among the document's dips. The first sentence has 0.
namespace chunkscope {

/// By shared words, of which the rare ones weigh most.
std::vector<float> lexicalShifts(std::string_view text, const std::vector<Span>& sentences, const Work& work = {});

std::vector<float> denseShifts(const EmbeddedParts& parts, const std::vector<Span>& sentences, const Work& work = {});

} // namespace chunkscope
