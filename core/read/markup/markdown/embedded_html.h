#pragma once

#include "core/base/work.h"
#include "core/text/document.h"

namespace chunkscope::markdown {

/// Makes blocks of the headings and tables that are written as HTML, and furniture of comments and of text that is
/// struck out or hidden. The rows of an HTML table cover all of it, so the first one starts with `<table`.
void readEmbeddedHtml(Document& document, const Work& work);

} // namespace chunkscope::markdown
