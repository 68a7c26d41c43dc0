#include "ui/panels/chunk_section.h"

#include "core/analyze/explanation.h"
#include "core/base/wording.h"
#include "ui/panels/controls.h"
#include "ui/panels/section.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/chunk_wording.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QLabel>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

class SelectedChunk : public QObject {
public:
    explicit SelectedChunk(Workbench& bench)
        : QObject(&bench.window()), state_(bench.state()),
          section_(bench.addSection(Workbench::Side::Right, "Chunk", 400)) {
        size_ = section_.addFigure("Size", "The chunk's length, in the unit of the size.");
        range_ = section_.addFigure("Characters", "Where it lies in the cleaned text, from 0, the end not included.");
        start_ = section_.addFigure("Starts at", "The kind of place at which it starts.");
        whyStart_ = addNote("why-start");
        end_ = section_.addFigure("Ends at", "The kind of place at which it ends.");
        whyEnd_ = addNote("why-end");
        overlap_ = section_.addFigure("Overlap", "What it shares with the chunk before, against what was asked for.");
        whyOverlap_ = addNote("why-overlap");
        context_ = addNote("chunk-context");
        findings_ = addNote("chunk-findings");
        keepWhole_ = makeButton("Keep Whole", "Sets the size at which what this chunk's end cuts stays whole.",
                                [this] { state_.setOption("size", std::to_string(wholeSize_)); });
        QPushButton* copy = makeButton("Copy", "Copies the chunk with its context, as it is embedded.",
                                       [&bench] { bench.window().findChild<QAction*>("Copy Chunk")->trigger(); });
        section_.addSideBySide({keepWhole_, copy});
        section_.hide();
        connect(&state_, &State::selectionChanged, this, &SelectedChunk::show);
    }

private:
    QLabel* addNote(const char* name) {
        QLabel* note = section_.add(makeNote());
        note->setObjectName(name);
        return note;
    }

    void show() {
        section_.setVisible(state_.selected().has_value());
        if (!state_.selected())
            return;
        const Result& result = state_.result();
        const std::size_t index = *state_.selected();
        const Chunk& chunk = result.chunks()[index];
        const Explanation why = explainChunk(*result.measured, *result.set, index, result.recipe.chunk);
        const Ruler& chars = result.measured->chars;

        section_.setTitle(QString("Chunk #%1").arg(index));
        size_->setText(lengthText(result, chunk.size) +
                       (why.contextSize > 0 ? " (" + number(why.contextSize) + " context)" : ""));
        range_->setText(number(chars.position(chunk.span.start)) + " – " + number(chars.position(chunk.span.end)));
        start_->setText(qs(describe(why.startsAt)));
        setNote(*whyStart_, qs(why.whyStart));
        end_->setText(qs(describe(why.endsAt)));
        setNote(*whyEnd_, qs(why.whyEnd));
        overlap_->setText(number(why.overlapGot) + " of " + number(why.overlapAsked) + " asked");
        setNote(*whyOverlap_, qs(why.whyOverlap));
        setNote(*context_, chunk.context == 0 ? "" : "Context: " + qs(excerpt(result.set->contextOf(chunk), 160)));
        setNote(*findings_, findingAdvice(result, index));
        findings_->setForegroundRole(anyGrave(result.analysis->chunks[index].findings) ? QPalette::BrightText
                                                                                       : QPalette::WindowText);
        wholeSize_ = why.sizeToKeepWhole.value_or(0);
        keepWhole_->setText("Try size " + number(wholeSize_));
        keepWhole_->setVisible(wholeSize_ > result.recipe.chunk.size);
    }

    State& state_;
    Section& section_;
    QLabel* size_;
    QLabel* range_;
    QLabel* start_;
    QLabel* whyStart_;
    QLabel* end_;
    QLabel* whyEnd_;
    QLabel* overlap_;
    QLabel* whyOverlap_;
    QLabel* context_;
    QLabel* findings_;
    QPushButton* keepWhole_;
    std::size_t wholeSize_ = 0;
};

} // namespace

void installChunkSection(Workbench& bench) {
    new SelectedChunk(bench);
}

} // namespace chunkscope::ui
