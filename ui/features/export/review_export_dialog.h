#pragma once

#include "core/export/exports.h"

#include <functional>

class QWidget;

namespace chunkscope::ui {

struct ReviewExport {
    ExportOptions options;
    bool allDocuments = false;
};

/// The options for a file whose ending alone was chosen. CSV gets the separator that Excel expects in this locale.
ExportOptions usualOptions(ExportFormat format);

/// Asks what a reviewer should get. Returns at once, and calls back if the user goes on.
void askForReviewExport(QWidget& parent, const Result& result, std::size_t documents,
                        std::function<void(const ReviewExport&)> chosen);

} // namespace chunkscope::ui
