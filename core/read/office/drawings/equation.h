#pragma once

#include "core/read/office/office.h"

namespace chunkscope::office {

/// An `m:oMath` or `m:oMathPara` as people type it on a line: `x=(-b±√(b^2-4ac))/(2a)`.
std::string equationText(Xml equation);

} // namespace chunkscope::office
