#pragma once

#include "ui/features/review/progress.h"

#include <QWidget>

class QLabel;

namespace chunkscope::ui {

/// How many chunks are judged, in words and as a bar in the verdicts' colours.
class ProgressMeter : public QWidget {
public:
    /// `name` is the object name of its words.
    explicit ProgressMeter(const QString& name);

    /// In `wording`, %1 stands for the judged chunks and %2 for all: "3" and "17 chunks".
    void present(const Tally& tally, const QString& wording);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* words_;
    /// It only holds the place where the bar is painted.
    QWidget* bar_;
    Tally tally_;
};

} // namespace chunkscope::ui
