#include "ui/features/chunks/chunks.h"

#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/chunk_layer.h"
#include "ui/widgets/chunks/chunk_table.h"
#include "ui/widgets/chunks/minimap.h"
#include "ui/widgets/text/text_view.h"

#include <QBoxLayout>

namespace chunkscope::ui {

namespace {

void followPlace(TextView& text, Session& session) {
    QObject::connect(&text, &TextView::scrolled, &text, [&] { session.setPlace(text.topOffset()); });
    QObject::connect(&session, &Session::placeChanged, &text, [&] {
        if (session.place() != text.topOffset())
            text.setTopOffset(session.place());
    });
    // A view that is not shown leaves it to the one that is, and follows the place.
    QObject::connect(&session, &Session::revealRequested, &text, [&](Span span) {
        if (!text.isVisible())
            return;
        text.reveal(span);
        if (text.selection().empty())
            text.setSelection({span.start, span.start});
    });
}

} // namespace

void installChunksView(Shell& shell) {
    Session& session = shell.session();
    auto* view = new QWidget;
    auto* text = new TextView;
    text->setObjectName("chunks-text");
    text->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    text->setPlaceholder(Tr::tr("Open a document, drop one here, or paste some text."));
    auto* minimap = new Minimap(*text);
    auto* row = new QHBoxLayout(view);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(text, 1);
    row->addWidget(minimap);

    ChunkLayer& layer = text->addLayer<ChunkLayer>(*text);
    layer.picked = minimap->picked = [&session](std::size_t chunk) { session.select(chunk, Session::Reveal::No); };
    QObject::connect(&session, &Session::textChanged, text, [&session, text] {
        const Result& result = session.result();
        const auto empty = result.emptyReason();
        text->setPlaceholder(messageText(empty.value_or("")));
        text->setDocument(empty ? nullptr : std::shared_ptr<const Document>(result.cleaned, &result.document()),
                          session.place());
    });
    QObject::connect(&session, &Session::resultChanged, text, [&session, &layer, minimap] {
        layer.setResult(session.result());
        minimap->setResult(session.result(), session.findings());
    });
    QObject::connect(&session, &Session::selectionChanged, text, [&session, &layer, minimap] {
        layer.setSelected(session.selected());
        minimap->setSelected(session.selected());
    });
    followPlace(*text, session);
    shell.views().add({.id = chunksView,
                       .title = Tr::tr("Chunks"),
                       .tip = Tr::tr("The cleaned text with its chunks."),
                       .order = 250,
                       .digit = 1,
                       .widget = view,
                       .text = text});
    shell.panels().addTable(
        &shell.chunkTable(), 100, "Chunks",
        Tr::tr("Every chunk. Click a column's title to sort by it; S sorts by the next, and R reverses."),
        {chunksView, pagesView});
}

} // namespace chunkscope::ui
