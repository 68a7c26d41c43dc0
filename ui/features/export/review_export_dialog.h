#pragma once

#include "core/export/exports.h"

#include <functional>

class QString;
class QWidget;

namespace chunkscope::ui {

struct ReviewExport {
    ExportOptions options;
    bool allDocuments = false;
    /// The review pages of all documents go into a folder, not into one file.
    bool pageForEach = false;
};

/// The options for a file whose ending alone was chosen. CSV gets the separator that Excel expects in this locale.
ExportOptions usualOptions(ExportFormat format);

/// Asks what a reviewer should get. Returns at once, and calls back if the user goes on. `message` is shown in
/// the field for the sender's words, and follows what is typed there; it must outlive the dialog.
void askForReviewExport(QWidget& parent, const Result& result, std::size_t documents, QString& message,
                        std::function<void(const ReviewExport&)> chosen);

} // namespace chunkscope::ui
