#include "ui/features/review/view/chunk_pane.h"

#include "core/base/wording.h"
#include "ui/features/review/review_wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/widgets/chunks/chunk_layer.h"
#include "ui/widgets/chunks/chunk_wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>

namespace chunkscope::ui {

namespace {

/// The context and the chunk's text as one document, with the headings, tables and code that the chunk holds.
Document embeddedDocument(const Result& result, const Chunk& chunk) {
    Document document{.text = std::string(result.set->contextOf(chunk))};
    const std::size_t start = document.text.size();
    document.text += chunk.span.of(result.text());
    const std::vector<Block>& blocks = result.document().blocks;
    auto block =
        std::ranges::partition_point(blocks, [&](const Block& each) { return each.span.start <= chunk.span.start; });
    for (block -= block == blocks.begin() ? 0 : 1; block != blocks.end() && block->span.start < chunk.span.end; ++block)
        if (block->span.intersects(chunk.span))
            document.blocks.push_back({{start + std::max(block->span.start, chunk.span.start) - chunk.span.start,
                                        start + std::min(block->span.end, chunk.span.end) - chunk.span.start},
                                       block->kind,
                                       block->level});
    return document;
}

QString factsOf(const Result& result, std::size_t index) {
    constexpr std::size_t headingCharacters = 80;
    const Chunk& chunk = result.chunks()[index];
    QStringList facts{lengthText(result, chunk.size)};
    if (chunk.context != 0)
        facts << Tr::tr("grey: context");
    if (chunk.shared > 0 && index > 0)
        facts << Tr::tr("striped: overlap with #%1").arg(index - 1);
    if (facts.size() == 1)
        if (const auto path = result.measured->outline.sectionOf(chunk.span); !path.empty())
            facts << qs(excerpt(path.back(), headingCharacters));
    return facts.join(" · ");
}

} // namespace

/// Sets apart the context, the overlap, and what the embedding model would cut off.
class ChunkPane::PartsLayer : public TextLayer {
public:
    Span context;
    Span overlap;
    Span truncated;

    void paintUnder(QPainter& painter, const TextView& view) override {
        for (const QRectF& box : view.boxes(context))
            painter.fillRect(box, theme().track);
        for (const QRectF& box : overlap.empty() ? std::vector<QRectF>() : view.boxes(overlap))
            painter.fillRect(box, stripes(theme().base, theme().chunk(0).fill, view.devicePixelRatioF()));
    }

    void paintOver(QPainter& painter, const TextView& view) override {
        for (const QRectF& box : truncated.empty() ? std::vector<QRectF>() : view.boxes(truncated))
            painter.fillRect(QRectF(box.left(), qRound(box.center().y()) + 1, box.width(), 1), theme().danger);
    }

    QString hoverText(const TextHit& hit, const TextView&) override {
        return !hit.onText                         ? QString()
               : context.contains(hit.character)   ? Tr::tr("Context: it is embedded before the chunk's own text.")
               : truncated.contains(hit.character) ? Tr::tr("The embedding model cuts this off.")
               : overlap.contains(hit.character)   ? Tr::tr("Overlap: the chunk before holds this too.")
                                                   : QString();
    }
};

ChunkPane::ChunkPane(Session& session, QLayout* controls)
    : session_(session), title_(makeHeading()), facts_(makeElidedLabel()), text_(new TextView),
      parts_(text_->addLayer<PartsLayer>()), findings_(makeNote()) {
    title_->setObjectName("review-title");
    facts_->setObjectName("review-facts");
    facts_->setForegroundRole(QPalette::PlaceholderText);
    text_->setObjectName("review-chunk");
    text_->setAccessibleName(Tr::tr("The chunk, as it is embedded"));
    findings_->setObjectName("review-findings");
    findings_->setForegroundRole(QPalette::WindowText);
    auto* header = new QVBoxLayout;
    header->setContentsMargins(dp(14), dp(6), dp(10), dp(6));
    header->addWidget(title_);
    header->addWidget(facts_);
    auto* footer = new QVBoxLayout;
    footer->setContentsMargins(dp(14), dp(8), dp(14), dp(8));
    footer->setSpacing(dp(6));
    footer->addWidget(findings_);
    footer->addLayout(controls);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(makeRule());
    column->addWidget(text_, 1);
    column->addWidget(makeRule());
    column->addLayout(footer);
    connect(&session, &Session::selectionChanged, this, &ChunkPane::follow);
}

void ChunkPane::showEvent(QShowEvent*) {
    follow();
}

Span ChunkPane::selectionInDocument() const {
    const auto inDocument = [this](std::size_t offset) {
        return span_.start + offset - std::min(offset, contextBytes_);
    };
    return {inDocument(text_->selection().start), inDocument(text_->selection().end)};
}

void ChunkPane::follow() {
    if (!isVisible())
        return;
    const Result& result = session_.result();
    const auto chunk = session_.selected();
    if (!chunk) {
        title_->setText(Tr::tr("No chunk"));
        facts_->clear();
        setNote(*findings_, {});
        text_->setPlaceholder(session_.hasText() ? messageText(result.emptyReason().value_or(""))
                                                 : Tr::tr("Open a document to review its chunks."));
        return text_->setDocument(nullptr);
    }
    const Judgement judgement = result.review ? result.review->judgementOf(*chunk) : Judgement::None;
    const std::size_t others = session_.selectedCount() - 1;
    title_->setText(others > 0 ? Tr::tr("Chunk #%1 and %Ln more are selected", nullptr, others).arg(*chunk)
                    : judgement == Judgement::None || hasStaleVerdict(result, *chunk)
                        ? Tr::tr("Chunk #%1").arg(*chunk)
                        : Tr::tr("Chunk #%1 is %2").arg(QString::number(*chunk), wordOf(judgement)));
    facts_->setText(factsOf(result, *chunk));
    const QString advice = findingAdvice(result, *chunk);
    setNote(*findings_, advice.isEmpty() ? advice : "△ " + QString(advice).replace("\n", "\n△ "));
    showText(*chunk);
}

void ChunkPane::showText(std::size_t index) {
    const Result& result = session_.result();
    const Chunk& chunk = result.chunks()[index];
    const bool samePlace = std::exchange(span_, chunk.span) == chunk.span;
    contextBytes_ = result.set->contextOf(chunk).size();
    // A verdict brings a new result, and must not scroll the chunk that is being read.
    if (Document document = embeddedDocument(result, chunk); !samePlace || document.text != text_->text())
        text_->setDocument(std::make_shared<const Document>(std::move(document)));
    const auto here = [this](std::size_t offset) {
        return contextBytes_ + std::clamp(offset, span_.start, span_.end) - span_.start;
    };
    const Span truncated = result.analysis->chunks[index].truncated;
    parts_.context = {0, contextBytes_};
    parts_.overlap = {contextBytes_, here(index > 0 ? result.chunks()[index - 1].span.end : 0)};
    parts_.truncated = {here(truncated.start), here(truncated.end)};
    text_->viewport()->update();
}

} // namespace chunkscope::ui
