#pragma once

#include "ui/session/corpus.h"

#include <QString>

namespace chunkscope::ui {

/// A few words on why a document has no chunks; empty if it has some, or has not been reached.
QString failureSummary(Corpus::Status status);

/// "Word" for the reader "docx".
QString formatLabel(std::string_view format);

} // namespace chunkscope::ui
