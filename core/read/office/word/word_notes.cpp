#include "core/read/office/word/word_notes.h"

namespace chunkscope::office {

WordNotes::WordNotes(Part part) : part_(std::move(part)) {
    for (const Xml note : part_.root())
        waiting_.emplace(note.attribute("id"), note);
}

Xml WordNotes::take(std::string_view id) {
    const auto note = waiting_.extract(id);
    return note ? note.mapped() : Xml();
}

} // namespace chunkscope::office
