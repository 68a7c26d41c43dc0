#include "ui/widgets/chunks/chunk_layer.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/chunk_index.h"
#include "ui/widgets/chunks/chunk_wording.h"
#include "ui/widgets/chunks/gutter.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>

namespace chunkscope::ui {

namespace {

constexpr int gutterWidth = 112;
constexpr int gutterMargin = 12;
/// With less room than this, a context shows only from the gutter.
constexpr int leastContextWidth = 70;
/// Between a parent's bracket and the text.
constexpr int bracketGap = 10;

void paintParents(QPainter& painter, const TextView& view, const ChunkSet& set, std::size_t first, std::size_t last,
                  std::optional<std::size_t> selected) {
    const Span visible = view.visibleSpan();
    for (std::size_t parent = set.chunks[first].parent; parent <= set.chunks[last].parent; ++parent) {
        const Span span = set.parents[parent].span;
        const std::vector<QRectF> boxes = view.boxes(span);
        if (boxes.empty())
            continue;
        const bool starts = span.start >= visible.start;
        const bool ends = span.end <= visible.end;
        const qreal top = starts ? boxes.front().top() : 0;
        const qreal bottom = ends ? boxes.back().bottom() : view.viewport()->height();
        const bool chosen = selected && *selected < set.chunks.size() && set.chunks[*selected].parent == parent;
        paintParentBracket(painter, QRectF(view.textColumn().left() - bracketGap, top, 0, bottom - top), starts, ends,
                           chosen ? theme().text : withAlpha(theme().muted, 170));
    }
}

} // namespace

QBrush stripes(const QColor& first, const QColor& second, qreal pixelRatio) {
    static std::map<std::tuple<QRgb, QRgb, int>, QImage> tiles;
    const int side = qRound(12 * pixelRatio);
    QImage& tile = tiles[{first.rgb(), second.rgb(), side}];
    if (tile.isNull()) {
        tile = QImage(side, side, QImage::Format_RGB32);
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x)
                tile.setPixel(x, y, (x + y) % side < side / 2 ? first.rgb() : second.rgb());
        tile.setDevicePixelRatio(pixelRatio);
    }
    return {tile};
}

void paintCutOff(QPainter& painter, const QRectF& box) {
    painter.fillRect(box, withAlpha(theme().base, 90));
    painter.fillRect(QRectF(box.left(), qRound(box.center().y()) + 1, box.width(), 1), theme().danger);
}

ChunkLayer::ChunkLayer(TextView& view) : view_(view) {
    view.setGutterWidth(dp(gutterWidth));
    QObject::connect(&view, &TextView::caretMoved, &view, [this](std::size_t offset) {
        if (shows() && picked)
            picked(chunkAt(result_.chunks(), offset));
    });
}

void ChunkLayer::setResult(Result result) {
    result_ = std::move(result);
    view_.viewport()->update();
}

void ChunkLayer::setSelected(std::optional<std::size_t> chunk) {
    selected_ = chunk;
    view_.viewport()->update();
}

bool ChunkLayer::shows() const {
    return result_.set && !result_.chunks().empty() && result_.text().size() == view_.text().size();
}

std::pair<std::size_t, std::size_t> ChunkLayer::chunksInSight() const {
    const Span visible = view_.visibleSpan();
    return {chunkAt(result_.chunks(), visible.start - std::min<std::size_t>(visible.start, 1)),
            chunkAt(result_.chunks(), visible.end) + 1};
}

std::vector<ChunkLayer::Label> ChunkLayer::labels() const {
    std::vector<Label> found;
    if (!shows())
        return found;
    const auto rank = [&](std::size_t chunk) {
        const FindingSet findings = result_.analysis->chunks[chunk].findings;
        return chunk == selected_ ? 3 : findings.empty() ? 0 : anyGrave(findings) ? 2 : 1;
    };
    const qreal width = view_.textColumn().left() - 2 * gutterMargin;
    const auto [first, last] = chunksInSight();
    for (std::size_t chunk = first; chunk < last; ++chunk) {
        const auto start = view_.caretBox(result_.chunks()[chunk].span.start);
        if (!start)
            continue;
        if (found.empty() || found.back().box.top() != start->top())
            found.push_back({chunk, chunk, 0, QRectF(gutterMargin, start->top(), width, start->height())});
        ++found.back().count;
        if (rank(chunk) > rank(found.back().chunk))
            found.back().chunk = chunk;
    }
    // A chunk that began above the view keeps its label at the top, until the next one pushes it out.
    const Span top = result_.chunks()[first].span;
    if (top.start < view_.visibleSpan().start && top.end > view_.visibleSpan().start) {
        const qreal height = QFontMetricsF(view_.textFont()).height();
        const qreal y = found.empty() ? 2 : std::min(2.0, found.front().box.top() - height - 2);
        found.insert(found.begin(), {first, first, 1, QRectF(gutterMargin, y, width, height)});
    }
    return found;
}

std::optional<ChunkLayer::Label> ChunkLayer::labelAt(QPointF point) const {
    for (const Label& label : labels())
        if (label.box.adjusted(-gutterMargin, -1, 4, 1).contains(point))
            return label;
    return std::nullopt;
}

std::optional<QRectF> ChunkLayer::contextBox(const Label& label) const {
    const Chunk& chunk = result_.chunks()[label.chunk];
    const auto room = chunk.context == 0 ? std::nullopt : view_.roomNear(chunk.span.start);
    return room && room->width() >= leastContextWidth ? room : std::nullopt;
}

void ChunkLayer::paintUnder(QPainter& painter, const TextView&) {
    if (!shows())
        return;
    const auto [first, last] = chunksInSight();
    for (std::size_t chunk = first; chunk < last; ++chunk)
        paintFill(painter, chunk);
    for (std::size_t chunk = first; chunk < last; ++chunk)
        paintStart(painter, chunk);
    if (!result_.set->parents.empty())
        paintParents(painter, view_, *result_.set, first, last - 1, selected_);

    if (selected_ && *selected_ < result_.chunks().size()) {
        if (const auto boxes = view_.boxes(result_.chunks()[*selected_].span); !boxes.empty())
            painter.fillRect(QRectF(QPointF(2, boxes.front().top()), QPointF(5, boxes.back().bottom())),
                             theme().chunk(*selected_).strong);
    }
    const QFont font = scaled(view_.textFont(), 0.8);
    for (const Label& label : labels()) {
        paintGutterLabel(painter, label.box, font, result_, label.chunk, label.count - 1, label.chunk == selected_);
        paintContext(painter, label);
    }
}

void ChunkLayer::paintFill(QPainter& painter, std::size_t chunk) const {
    // Each chunk paints up to the start of the next, so no text is painted twice however much they overlap.
    const std::vector<Chunk>& chunks = result_.chunks();
    Span span = chunks[chunk].span;
    if (chunk + 1 < chunks.size() && chunks[chunk + 1].span.end >= span.end)
        span.end = std::min(span.end, chunks[chunk + 1].span.start);
    const std::size_t sharedEnd =
        chunk == 0 ? span.start : std::clamp(chunks[chunk - 1].span.end, span.start, span.end);
    const Theme::Hue& hue = theme().chunk(chunk);
    for (const QRectF& box : view_.boxes({sharedEnd, span.end}))
        painter.fillRect(box, chunk == selected_ ? hue.selected : hue.fill);
    if (sharedEnd == span.start)
        return;
    const Theme::Hue& before = theme().chunk(chunk - 1);
    // One colour in its pale shade and one in its deep shade, so that the stripes show by lightness alone.
    const bool beforeIsDeep = chunk - 1 == selected_;
    const QBrush brush = stripes(beforeIsDeep ? before.selected : before.fill, beforeIsDeep ? hue.fill : hue.selected,
                                 view_.devicePixelRatioF());
    for (const QRectF& box : view_.boxes({span.start, sharedEnd})) {
        painter.setBrushOrigin(QPointF(0, box.top()));
        painter.fillRect(box, brush);
    }
}

void ChunkLayer::paintStart(QPainter& painter, std::size_t chunk) const {
    const std::size_t offset = result_.chunks()[chunk].span.start;
    const auto start = view_.caretBox(offset);
    if (!start)
        return;
    // The bar stands before the first letter, which in right-to-left text is to its right.
    const auto direction = QChar::direction(decodeAt(view_.text(), offset).point);
    const qreal width = std::max(3, qRound(2.6 * view_.zoom()));
    const qreal left = start->left() - (direction == QChar::DirR || direction == QChar::DirAL ? 0 : width);
    painter.fillRect(QRectF(left, start->top(), width, start->height()), theme().chunk(chunk).strong);
}

void ChunkLayer::paintContext(QPainter& painter, const Label& label) const {
    const auto box = contextBox(label);
    if (!box)
        return;
    QFont font = scaled(view_.textFont(), 0.72);
    font.setItalic(true);
    const QString text = Tr::tr("context of #%1 · %2 · %3")
                             .arg(QString::number(label.chunk), lengthText(result_, contextSize(result_, label.chunk)),
                                  qs(excerpt(result_.set->contextOf(result_.chunks()[label.chunk]), 200)));
    painter.setFont(font);
    painter.setPen(theme().muted);
    painter.drawText(*box, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                     QFontMetricsF(font).elidedText(text, Qt::ElideRight, box->width()));
}

void ChunkLayer::paintOver(QPainter& painter, const TextView& view) {
    if (!shows() || result_.analysis->statistics.truncatedTokens == 0)
        return;
    // Tails lie at the ends of chunks, which advance, so one pass backwards strikes each stretch once.
    const Span visible = view.visibleSpan();
    std::size_t struckFrom = visible.end;
    for (std::size_t chunk = chunksInSight().second; chunk-- > 0 && struckFrom > visible.start;) {
        if (result_.chunks()[chunk].span.end <= visible.start)
            break;
        const Span tail = result_.analysis->chunks[chunk].truncated;
        if (tail.empty() || tail.start >= struckFrom)
            continue;
        for (const QRectF& box : view.boxes({tail.start, std::min(tail.end, struckFrom)}))
            paintCutOff(painter, box);
        struckFrom = tail.start;
    }
}

QString ChunkLayer::hoverText(const TextHit& hit, const TextView&) {
    if (const auto label = labelAt(hit.point)) {
        const QString others =
            "\n\n" + Tr::tr("Chunks that start on this line: %1. Click for the next.").arg(number(label->count));
        return chunkSummary(result_, label->chunk) + (label->count > 1 ? others : QString());
    }
    for (const Label& label : labels())
        if (const auto box = contextBox(label); box && box->contains(hit.point))
            return chunkSummary(result_, label.chunk);
    if (!shows() || !hit.onText)
        return {};
    const std::size_t chunk = chunkAt(result_.chunks(), hit.character);
    const bool shared = chunk > 0 && result_.chunks()[chunk - 1].span.contains(hit.character);
    for (const std::size_t each : {chunk, shared ? chunk - 1 : chunk})
        if (result_.analysis->chunks[each].truncated.contains(hit.character))
            return Tr::tr("The embedding model reads only the first %1 of chunk #%2, so this is truncated.")
                .arg(tokensText(result_.recipe.embedder.inputLimit))
                .arg(each);
    if (!shared)
        return {};
    return Tr::tr("Overlap: chunks #%1 and #%2 share %3.")
        .arg(chunk - 1)
        .arg(chunk)
        .arg(lengthText(result_, result_.chunks()[chunk].shared));
}

std::optional<Qt::CursorShape> ChunkLayer::cursorAt(const TextHit& hit, const TextView&) {
    return hit.inGutter && labelAt(hit.point) ? std::optional(Qt::PointingHandCursor) : std::nullopt;
}

bool ChunkLayer::mouseEvent(const QMouseEvent& event, const TextHit& hit, TextView&) {
    if (event.button() != Qt::LeftButton || event.type() == QEvent::MouseButtonRelease || !picked)
        return false;
    const auto label = labelAt(hit.point);
    if (label)
        picked(label->chunk == selected_ ? label->first + (label->chunk - label->first + 1) % label->count
                                         : label->chunk);
    return label.has_value();
}

void ChunkLayer::addActions(QMenu& menu, const TextHit& hit, TextView& view) {
    if (!shows())
        return;
    const auto label = labelAt(hit.point);
    const std::size_t chunk = label ? label->chunk : chunkAt(result_.chunks(), hit.character);
    menu.addAction(Tr::tr("Copy Chunk #%1").arg(chunk), &view,
                   [result = result_, chunk] { QGuiApplication::clipboard()->setText(embeddedText(result, chunk)); });
}

} // namespace chunkscope::ui
