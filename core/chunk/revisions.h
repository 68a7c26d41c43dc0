#pragma once

#include "core/text/document.h"

namespace chunkscope {

/// Whether a text holds anything that version 2 of the policies cuts differently from version 1. A text that holds
/// none, as plain prose does, is cut as before, and keeps version 1 and with it its chunks' ids.
struct Revisions {
    /// Its sentences, rows or words are divided elsewhere. That matters to every strategy that packs them.
    bool boundaries = false;
    /// That, or its definitions or the words of its headings are new. It matters to those that follow structure.
    bool structure = false;
};

/// Without the definitions of code and the records of JSON, which the outline knows.
Revisions revisionsOf(const Document& document);

} // namespace chunkscope
