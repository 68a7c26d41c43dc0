#pragma once

// core/export/text words a record's fields and a recipe for people. The formats and the review page share it.

#include "core/export/fields.h"

namespace chunkscope {

/// A field as people read it: headings joined by " > ", verdicts one a line, nothing for what is absent.
std::string fieldText(const Record& record, std::string_view name);

/// "Ana: flag (stale) – the table has lost its header"
std::string verdictText(const RecordVerdict& verdict);

/// "characters 1,200 to 3,050, 410 tokens", or nothing.
std::string parentText(const Record& record);

/// "p. 3", "pp. 3–4", or nothing.
std::string pagesText(const Record& record);

} // namespace chunkscope
