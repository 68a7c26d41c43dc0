#pragma once

#include "core/pipeline/result.h"
#include "ui/session/base/job.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace chunkscope::ui {

class ProgressMeter;
class RowTable;
class Session;

/// The progress of the review, and the document's chunks with their verdicts. A filter narrows the list, and Shift,
/// Ctrl and Ctrl+A select many chunks. It does no work while it is hidden.
class ReviewList : public QWidget {
public:
    /// `listsAll` gets a button below the list.
    ReviewList(Session& session, QAction& listsAll);

    /// The listed chunk after or before one, which need not be listed itself.
    std::optional<std::size_t> listedBeside(std::size_t chunk, bool after) const;

    /// Called when the list or the selection has changed.
    std::function<void()> moved;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    using Chunks = std::vector<std::size_t>;

    void addColumns();
    void arrange(bool filterIsNew);
    void present(Result result, std::shared_ptr<const Chunks> listed);
    void showDocuments();
    void markSelected();
    std::size_t chunkOf(std::size_t row) const { return listed_ ? (*listed_)[row] : row; }
    /// The first row whose chunk is this one or a later one.
    std::size_t rowFrom(std::size_t chunk) const;

    Session& session_;
    QComboBox* documents_;
    ProgressMeter* ofDocument_;
    ProgressMeter* ofProject_;
    QComboBox* filter_;
    RowTable* table_;
    QLabel* hint_;
    /// What the list shows, which is a step behind the session while a filter is being applied.
    Result result_;
    /// Null where all chunks are listed.
    std::shared_ptr<const Chunks> listed_;
    Job filtering_;
};

} // namespace chunkscope::ui
