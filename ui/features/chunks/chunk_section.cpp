#include "ui/features/chunks/chunks.h"

#include "core/analyze/explanation.h"
#include "core/base/wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/chunk_wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/section.h"

#include <QAction>
#include <QLabel>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

QString overlapFigure(const Result& result, const Explanation& why) {
    QString got = why.overlapGot == 0 ? Tr::tr("none") : lengthText(result.recipe.chunk.unit, why.overlapGot);
    if (why.overlapGot == why.overlapAsked)
        return got;
    return (why.overlapGot < why.overlapAsked ? Tr::tr("%1 (up to %2 allowed)") : Tr::tr("%1 (you asked for %2)"))
        .arg(got, number(why.overlapAsked));
}

class SelectedChunk : public QObject {
public:
    explicit SelectedChunk(Shell& shell)
        : QObject(&shell), session_(shell.session()),
          section_(shell.panels().addSection(Side::Right, 150, "Chunk", Tr::tr("Chunk"), {chunksView, pagesView})) {
        size_ = section_.addFigure(Tr::tr("Size"), Tr::tr("The chunk's length, in the unit of the size."));
        start_ = section_.addFigure(Tr::tr("Starts at"), Tr::tr("The kind of place at which it starts."));
        whyStart_ = addNote("why-start");
        end_ = section_.addFigure(Tr::tr("Ends at"), Tr::tr("The kind of place at which it ends."));
        whyEnd_ = addNote("why-end");
        overlap_ = section_.addFigure(Tr::tr("Overlap"), Tr::tr("The text that it repeats from the chunk before."));
        whyOverlap_ = addNote("why-overlap");
        findings_ = addNote("chunk-findings");
        context_ = addNote("chunk-context");
        range_ = section_.addFigure(
            Tr::tr("Characters"),
            Tr::tr("Where it lies in the cleaned text. Counting starts at 0, and the end is not included."));
        keepWhole_ = makeButton(
            Tr::tr("Keep Whole"),
            Tr::tr("Raises the size, so that the table, paragraph or sentence that is cut here stays whole."),
            [this] { session_.setOption("size", std::to_string(wholeSize_)); });
        QPushButton* copy = makeButton(Tr::tr("Copy"), Tr::tr("Copies the chunk with its context, as it is embedded."),
                                       [&shell] { shell.menus().action(ActionId::CopyChunk).trigger(); });
        section_.addSideBySide({keepWhole_, copy});
        section_.hide();
        connect(&session_, &Session::selectionChanged, this, &SelectedChunk::show);
    }

private:
    QLabel* addNote(const char* name) {
        QLabel* note = section_.add(makeNote());
        note->setObjectName(name);
        return note;
    }

    void show() {
        section_.setVisible(session_.selected().has_value());
        if (!session_.selected())
            return;
        const Result& result = session_.result();
        const std::size_t index = *session_.selected();
        const Chunk& chunk = result.chunks()[index];
        const Explanation why = explainChunk(*result.measured, *result.set, index, result.recipe);
        const Ruler& chars = result.measured->chars;

        section_.setTitle(Tr::tr("Chunk #%1").arg(index));
        const QString length = lengthText(result, chunk.size);
        size_->setText(why.contextSize > 0 ? Tr::tr("%1 (%2 context)").arg(length, number(why.contextSize)) : length);
        range_->setText(number(chars.position(chunk.span.start)) + " – " + number(chars.position(chunk.span.end)));
        start_->setText(why.startsAt == Boundary::Document ? Tr::tr("the start of the text")
                                                           : qs(describe(why.startsAt)));
        setNote(*whyStart_, messageText(why.whyStart));
        end_->setText(why.endsAt == Boundary::Document ? Tr::tr("the end of the text") : qs(describe(why.endsAt)));
        setNote(*whyEnd_, messageText(why.whyEnd));
        overlap_->setText(overlapFigure(result, why));
        setNote(*whyOverlap_, messageText(why.whyOverlap));
        setNote(*context_,
                chunk.context == 0 ? "" : Tr::tr("Context: %1").arg(qs(excerpt(result.set->contextOf(chunk), 160))));
        setNote(*findings_, findingAdvice(result, index));
        findings_->setForegroundRole(anyGrave(result.analysis->chunks[index].findings) ? QPalette::BrightText
                                                                                       : QPalette::WindowText);
        wholeSize_ = why.sizeToKeepWhole.value_or(0);
        keepWhole_->setText(Tr::tr("Try Size %1").arg(number(wholeSize_)));
        keepWhole_->setVisible(wholeSize_ > result.recipe.chunk.size);
    }

    Session& session_;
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

void installChunkSection(Shell& shell) {
    new SelectedChunk(shell);
}

} // namespace chunkscope::ui
