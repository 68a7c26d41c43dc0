#pragma once

#include "core/measure/tokenizer.h"

#include <optional>

namespace chunkscope {

/// The tokens of the whole text that start in a span or reach into it, without encoding the whole text. None if that
/// would take more than `reach` bytes on a side, as in a very long word. Throws an Error for an estimate, or Cancelled.
std::optional<std::vector<Token>> tokensIn(const Tokenizer& tokenizer, std::string_view text, Span span,
                                           std::size_t reach = SIZE_MAX, const Work& work = {});

} // namespace chunkscope
