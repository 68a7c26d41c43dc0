#include "ui/features/review/view/source_pane.h"

#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/pages/page_view.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QScrollBar>

namespace chunkscope::ui {

namespace {

constexpr double zoomStep = 1.15;

/// Colours the selected chunks, the shown one more deeply.
class SelectedChunksLayer : public TextLayer {
public:
    explicit SelectedChunksLayer(const Session& session) : session_(session) {}

    void paintUnder(QPainter& painter, const TextView& view) override {
        if (!session_.selected() || view.document().get() != &session_.result().document())
            return;
        const std::vector<Chunk>& chunks = session_.result().chunks();
        const auto fill = [&](std::size_t chunk, const QColor& color) {
            for (const QRectF& box : view.boxes(chunks[chunk].span))
                painter.fillRect(box, color);
        };
        const std::size_t last = chunkAt(chunks, view.visibleSpan().end);
        for (std::size_t chunk = chunkAt(chunks, view.visibleSpan().start); chunk <= last; ++chunk)
            if (session_.isSelected(chunk))
                fill(chunk, theme().chunk(0).fill);
        fill(*session_.selected(), theme().chunk(0).selected);
    }

private:
    const Session& session_;
};

QString placeOfChunk(const Result& result, Span span) {
    QString name = qs(result.source->name);
    const auto first = pageAt(result.document(), span.start);
    if (!first)
        return name;
    const std::size_t last = *pageAt(result.document(), span.end - 1);
    return last == *first ? Tr::tr("Page %1 of %2").arg(number(last), name)
                          : Tr::tr("Pages %1 to %2 of %3").arg(number(*first), number(last), name);
}

} // namespace

SourcePane::SourcePane(Session& session)
    : session_(session), title_(makeHeading(Tr::tr("Source"))), place_(makeElidedLabel()),
      asText_(makeButton(Tr::tr("Show as Text"), Tr::tr("Shows the text around the chunk in place of its page."),
                         [this] {
                             revealed_.reset();
                             follow();
                         })),
      text_(new TextView), pages_(new PageView) {
    place_->setObjectName("review-place");
    place_->setForegroundRole(QPalette::PlaceholderText);
    asText_->setCheckable(true);
    asText_->setFocusPolicy(Qt::TabFocus);
    text_->setObjectName("review-source");
    text_->setAccessibleName(Tr::tr("The text around the chunk"));
    text_->addLayer<SelectedChunksLayer>(session);
    pages_->setObjectName("review-pages");
    pages_->setAccessibleName(Tr::tr("The chunk's page"));
    pages_->setSelectedAlone(true);
    pages_->hide();
    auto* words = new QVBoxLayout;
    words->addWidget(title_);
    words->addWidget(place_);
    auto* header = new QHBoxLayout;
    header->setContentsMargins(dp(14), dp(6), dp(10), dp(6));
    header->addLayout(words, 1);
    header->addWidget(asText_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(makeRule());
    column->addWidget(text_, 1);
    column->addWidget(pages_, 1);

    // What the user has clicked on is in sight already.
    const auto pick = [this](std::size_t chunk) {
        revealed_ = session_.result().chunks()[chunk].span;
        session_.select(chunk, Session::Reveal::No);
    };
    connect(pages_, &PageView::picked, this, pick);
    connect(text_, &TextView::caretMoved, this, [this, pick](std::size_t offset) {
        if (!session_.selected() || session_.result().chunks()[*session_.selected()].span.contains(offset))
            return;
        // Find moves the cursor of the text behind the page too.
        const std::size_t chunk = chunkAt(session_.result().chunks(), offset);
        if (text_->isVisible())
            pick(chunk);
        else
            session_.select(chunk, Session::Reveal::No);
    });
    connect(&pages_->pictures(), &PagePictures::opened, this, &SourcePane::revealChunk);
    connect(&session, &Session::selectionChanged, this, &SourcePane::follow);
}

void SourcePane::showEvent(QShowEvent*) {
    revealed_.reset();
    follow();
    // The panels of the view before may still take up room.
    QMetaObject::invokeMethod(this, &SourcePane::revealChunk, Qt::QueuedConnection);
}

void SourcePane::zoom(View::Zoom step) {
    const double factor = step == View::Zoom::In ? zoomStep : 1 / zoomStep;
    text_->setZoom(step == View::Zoom::Normal ? 1 : text_->zoom() * factor);
    pages_->setZoom(step == View::Zoom::Normal ? 1 : pages_->zoom() * factor);
    revealChunk();
}

void SourcePane::follow() {
    const Result result = isVisible() ? session_.result() : Result();
    const auto chunk = isVisible() ? session_.selected() : std::nullopt;
    if (const auto document =
            result.cleaned ? std::shared_ptr<const Document>(result.cleaned, &result.document()) : nullptr;
        document != text_->document()) {
        text_->setDocument(document);
        revealed_.reset();
    }
    const bool paged = result.cleaned && PageRenderer::supports(result.extracted->format);
    asText_->setVisible(paged);
    text_->setVisible(!paged || asText_->isChecked());
    text_->viewport()->update();
    pages_->setResult(result);
    pages_->setSelected(chunk);
    pages_->setVisible(text_->isHidden());
    place_->setText(chunk ? placeOfChunk(result, result.chunks()[*chunk].span) : QString());
    if (chunk && revealed_ != result.chunks()[*chunk].span)
        revealChunk();
}

void SourcePane::revealChunk() {
    if (!isVisible() || !session_.selected())
        return;
    const Span span = session_.result().chunks()[*session_.selected()].span;
    revealed_ = span;
    // The chunk starts a little below the top, so that what leads up to it can be read.
    text_->setTopOffset(span.start);
    text_->scrollBy(-text_->viewport()->height() / 5);
    pages_->showOffset(span.start);
    pages_->verticalScrollBar()->setValue(pages_->verticalScrollBar()->value() - pages_->viewport()->height() / 5);
    pages_->reveal(span);
    session_.setPlace(span.start);
}

} // namespace chunkscope::ui
