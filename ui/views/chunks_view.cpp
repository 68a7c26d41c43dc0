#include "ui/views/chunks_view.h"

#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/chunk_layer.h"
#include "ui/views/minimap.h"
#include "ui/views/text_view.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>

namespace chunkscope::ui {

namespace {

void followPlace(TextView& text, State& state) {
    QObject::connect(&text, &TextView::scrolled, &text, [&] { state.setPlace(text.topOffset()); });
    QObject::connect(&state, &State::placeChanged, &text, [&] {
        if (state.place() != text.topOffset())
            text.setTopOffset(state.place());
    });
    // A view that is not shown leaves it to the one that is, and follows the place.
    QObject::connect(&state, &State::revealRequested, &text, [&](Span span) {
        if (!text.isVisible())
            return;
        text.reveal(span);
        if (text.selection().empty())
            text.setSelection({span.start, span.start});
    });
}

} // namespace

void installChunksView(Workbench& bench) {
    State& state = bench.state();
    auto* view = new QWidget;
    auto* text = new TextView;
    text->setObjectName("chunks-text");
    text->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    text->setPlaceholder("Open a document, drop one here, or paste some text.");
    auto* minimap = new Minimap(*text);
    auto* row = new QHBoxLayout(view);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(text, 1);
    row->addWidget(minimap);

    ChunkLayer& layer = text->addLayer<ChunkLayer>(*text);
    layer.picked = minimap->picked = [&state](std::size_t chunk) { state.select(chunk, State::Reveal::No); };
    QObject::connect(&state, &State::textChanged, text, [&state, text] {
        const Result& result = state.result();
        const auto empty = result.emptyReason();
        text->setPlaceholder(qs(empty.value_or("")));
        text->setDocument(empty ? nullptr : std::shared_ptr<const Document>(result.cleaned, &result.document()),
                          state.place());
    });
    QObject::connect(&state, &State::resultChanged, text, [&state, &layer, minimap] {
        layer.setResult(state.result());
        minimap->setResult(state.result(), state.findings());
    });
    QObject::connect(&state, &State::selectionChanged, text, [&state, &layer, minimap] {
        layer.setSelected(state.selected());
        minimap->setSelected(state.selected());
    });
    followPlace(*text, state);
    bench.addView("chunks", "Chunks", "The cleaned text with its chunks.", view, text);
}

} // namespace chunkscope::ui
