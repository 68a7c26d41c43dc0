#pragma once

#include "core/pipeline/pipeline.h"

#include <QString>

namespace chunkscope::ui {

class Session;

/// Keeps all that the user has open while the session shows something else, such as a lesson: the project with its
/// unsaved work, the recipe, the questions, the chunked document and the place in it. Only the undo history and the
/// consent to an endpoint are not kept. There is at most one at a time.
class UsersWork {
public:
    /// Sets the project aside. The caller replaces it next.
    explicit UsersWork(Session& session);

    /// At once, without reading the document again. Call it once.
    void putBack();

private:
    Session& session_;
    Recipe recipe_;
    bool sizesAreForSample_;
    std::size_t budget_;
    bool atTopK_;
    QString query_;
    Result result_;
    /// None unless the session was showing one of the project's documents.
    std::optional<Pipeline> pipeline_;
    std::filesystem::file_time_type written_;
    std::optional<std::size_t> selected_;
    std::size_t place_;
};

} // namespace chunkscope::ui
