#pragma once

#include "core/text/document.h"

namespace chunkscope::markdown {

/// Makes headings of the lines that people write as such without Markdown's marks: a short bold line over text, and
/// `##Title` without its space. A bold line ranks below the real heading that it stands under.
void markHandMadeHeadings(Document& document);

} // namespace chunkscope::markdown
