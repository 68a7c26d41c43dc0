#include "ui/widgets/pages/page_view.h"

#include "ui/session/base/qt_text.h"
#include "ui/widgets/chunks/chunk_wording.h"
#include "ui/widgets/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolTip>

namespace chunkscope::ui {

namespace {

// In pixels at the usual size of type.
constexpr int marginWidth = 48;
constexpr int labelHeight = 16;
constexpr int pageGap = 14;
/// A page that fills a wide screen would be larger than anyone reads.
constexpr int widestFit = 1000;
constexpr int narrowestFit = 120;
constexpr int lineStep = 28;
/// A click this near a word, as between two lines, is on it.
constexpr qreal clickReach = 6;
constexpr double zoomForWheelNotch = 1.1;

std::vector<PagePatch> patchesOfChunk(const std::vector<PagePatch>& patches, std::optional<std::size_t> chunk) {
    std::vector<PagePatch> own;
    for (PagePatch patch : patches) {
        if (patch.fate == PagePatch::Fate::Shared && patch.chunk - 1 == chunk)
            patch = {.box = patch.box, .source = patch.source, .chunk = patch.chunk - 1};
        if (patch.fate == PagePatch::Fate::Removed || patch.chunk == chunk)
            own.push_back(patch);
    }
    return own;
}

} // namespace

PageView::PageView() {
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    // The pages' width would otherwise depend on the bar, and the bar on their height.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setMouseTracking(true);
    connect(&pictures_, &PagePictures::drawn, this, [this] { viewport()->update(); });
    connect(&pictures_, &PagePictures::opened, this, [this] {
        arrange();
        if (awaitedOffset_)
            showOffset(*awaitedOffset_);
    });
}

void PageView::setResult(Result result) {
    const bool paged = result.cleaned && PageRenderer::supports(result.extracted->format);
    const bool otherFile = result.source != result_.source;
    result_ = paged ? std::move(result) : Result();
    if (!paged || otherFile) {
        pictures_.close();
        arrange();
    }
    if (paged && isVisible())
        pictures_.open(result_);
    prepare();
}

void PageView::setSelected(std::optional<std::size_t> chunk) {
    if (std::exchange(selected_, chunk) != chunk)
        prepare();
}

void PageView::setZoom(double zoom) {
    zoom_ = std::clamp(zoom, smallestZoom, largestZoom);
    arrange();
}

bool PageView::current() const {
    return result_.extracted && pictures_.pages().extracted == result_.extracted;
}

QRect PageView::placeInView(std::size_t page) const {
    const int left = std::max(dp(marginWidth), (viewport()->width() - stack_.width()) / 2);
    return stack_.place(page).translated(left - horizontalScrollBar()->value(), -verticalScrollBar()->value());
}

std::size_t PageView::currentPage() const {
    std::size_t best = 0;
    int most = 0;
    for (const Sight& sight : sights_)
        if (const int seen = sight.place.intersected(viewport()->rect()).height(); seen > most) {
            most = seen;
            best = sight.page;
        }
    return best;
}

void PageView::showPage(std::size_t page) {
    if (page < pageCount())
        verticalScrollBar()->setValue(stack_.place(page).top() - dp(pageGap) / 2);
}

std::optional<QRectF> PageView::boxAt(std::size_t offset) const {
    if (!current() || result_.extracted->boxes.empty())
        return std::nullopt;
    const std::vector<WordBox>& words = result_.extracted->boxes;
    const std::size_t source =
        result_.cleaned->map.toSource({offset, std::min(offset + 1, result_.text().size())}).start;
    const WordBox& word = *std::partition_point(words.begin(), words.end() - 1,
                                                [&](const WordBox& each) { return each.span.end <= source; });
    const QRect place = placeInView(word.page);
    return placeOf(word, place.size()).translated(place.topLeft());
}

void PageView::reveal(Span span) {
    const auto start = boxAt(span.start);
    if (!start) {
        awaitedOffset_ = span.start;
        return;
    }
    const QRect view = viewport()->rect();
    const qreal bottom = std::max(start->bottom(), boxAt(std::max(span.start + 1, span.end) - 1)->bottom());
    if (start->top() < 0 || std::min(bottom, start->bottom() + view.height() / 2.0) > view.height())
        verticalScrollBar()->setValue(verticalScrollBar()->value() + qRound(start->top()) - view.height() / 6);
    if (start->left() < 0 || start->right() > view.width())
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() + qRound(start->left()) - view.width() / 6);
}

void PageView::showOffset(std::size_t offset) {
    awaitedOffset_ = current() ? std::nullopt : std::optional(offset);
    const auto box = offset == 0 ? std::nullopt : boxAt(offset);
    if (current())
        scrollQuietlyTo(box ? verticalScrollBar()->value() + qRound(box->top()) - dp(pageGap) / 2 : 0);
}

void PageView::scrollQuietlyTo(int y) {
    const QScopedValueRollback quiet(quiet_, true);
    verticalScrollBar()->setValue(y);
}

/// Lays the pages out anew, keeping what is at the top of the view there.
void PageView::arrange() {
    const QScopedValueRollback quiet(quiet_, true);
    QScrollBar& down = *verticalScrollBar();
    QScrollBar& across = *horizontalScrollBar();
    const std::size_t page = pageCount() > 0 ? stack_.pageAt(down.value()) : 0;
    const double depth =
        down.value() > 0 ? (down.value() - stack_.place(page).top()) / double(stack_.place(page).height()) : -1;
    const double side = across.maximum() > 0 ? across.value() / double(across.maximum()) : 0.5;

    const QSize view = viewport()->size();
    const int fit = std::clamp(view.width() - 2 * dp(marginWidth), dp(narrowestFit), dp(widestFit));
    stack_ = PageStack(pictures_.pages().sizes, qRound(fit * zoom_), dp(pageGap));
    down.setRange(0, std::max(0, stack_.height() - view.height()));
    down.setPageStep(view.height());
    down.setSingleStep(dp(lineStep));
    across.setRange(0, std::max(0, stack_.width() + 2 * dp(marginWidth) - view.width()));
    across.setPageStep(view.width());
    across.setSingleStep(dp(lineStep));
    if (page < pageCount())
        down.setValue(stack_.place(page).top() + qRound(depth * stack_.place(page).height()));
    across.setValue(qRound(side * across.maximum()));
    prepare();
}

void PageView::prepare() {
    sights_.clear();
    std::map<std::size_t, int> widths;
    const std::size_t first =
        isVisible() && pageCount() > 0 ? stack_.pageAt(verticalScrollBar()->value()) : pageCount();
    for (std::size_t page = first; page < pageCount() && placeInView(page).top() < viewport()->height(); ++page) {
        Sight& sight = sights_.emplace_back(Sight{page, placeInView(page)});
        widths[page] = qRound(sight.place.width() * devicePixelRatioF());
        if (current())
            sight.patches = patchesOf(result_, pictures_.pages().words[page], sight.place.size());
        sight.labels =
            labelsOf(sight.patches, selected_, sight.place.width(), QSizeF(dp(marginWidth) - 8, dp(labelHeight)));
    }
    pictures_.want(std::move(widths));
    viewport()->update();
    emit changed();
}

void PageView::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().dark ? theme().base : theme().window);
    painter.setPen(theme().muted);
    if (sights_.empty())
        painter.drawText(viewport()->rect().adjusted(24, 24, -24, -24), Qt::AlignCenter | Qt::TextWordWrap,
                         pictures_.trouble());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (const Sight& sight : sights_) {
        painter.setTransform(QTransform::fromTranslate(sight.place.left(), sight.place.top()));
        const QRect paper({}, sight.place.size());
        painter.fillRect(paper.adjusted(-1, -1, 1, 1), theme().border);
        painter.fillRect(paper, Qt::white);
        if (const PagePictures::Picture* picture = pictures_.picture(sight.page)) {
            // Stretching a picture by the pixel that rounding made would blur it.
            const QSizeF natural = QSizeF(picture->image.size()) / devicePixelRatioF();
            painter.drawImage(std::abs(natural.width() - paper.width()) < 1 ? QRectF({}, natural) : QRectF(paper),
                              picture->image);
            painter.drawText(paper, Qt::AlignCenter | Qt::TextWordWrap, picture->trouble);
        }
        paintPatches(painter, selectedAlone_ ? patchesOfChunk(sight.patches, selected_) : sight.patches, selected_);
        if (result_.set && !result_.set->parents.empty())
            paintParentsOnPage(painter, sight.patches, *result_.set, selected_);
        paintLabels(painter, sight.labels, selected_);
    }
}

void PageView::resizeEvent(QResizeEvent*) {
    arrange();
}

void PageView::showEvent(QShowEvent* event) {
    if (result_.extracted)
        pictures_.open(result_);
    arrange();
    if (!event->spontaneous())
        emit shown();
}

void PageView::hideEvent(QHideEvent*) {
    pictures_.want({});
}

void PageView::scrollContentsBy(int, int dy) {
    prepare();
    if (quiet_ || dy == 0)
        return;
    if (verticalScrollBar()->value() == 0)
        emit scrolledTo(0);
    else if (const auto first = firstChunkedInSight())
        emit scrolledTo(result_.cleaned->map.fromSource(first->source).start);
}

std::optional<PagePatch> PageView::firstChunkedInSight() const {
    for (const Sight& sight : sights_)
        for (const PagePatch& patch : sight.patches)
            if (patch.fate != PagePatch::Fate::Removed && sight.place.top() + patch.box.top() >= 0)
                return patch;
    return std::nullopt;
}

std::optional<PagePatch> PageView::patchAt(QPointF point) const {
    std::optional<PagePatch> nearest;
    qreal least = clickReach;
    for (const Sight& sight : sights_) {
        const QPointF at = point - sight.place.topLeft();
        for (const PageLabel& label : sight.labels)
            if (label.box.contains(at))
                return PagePatch{.box = label.box, .chunk = label.chunk};
        for (const PagePatch& patch : sight.patches) {
            const QRectF& box = patch.box;
            const qreal distance =
                std::max({box.left() - at.x(), at.x() - box.right(), box.top() - at.y(), at.y() - box.bottom()});
            if (distance < least) {
                least = distance;
                nearest = patch;
            }
        }
    }
    return nearest;
}

QString PageView::hoverText(QPointF point) const {
    const auto patch = patchAt(point);
    if (!patch)
        return {};
    if (patch->fate == PagePatch::Fate::Removed)
        return Tr::tr("Removed in cleaning, so it is in no chunk.");
    const QString overlap = Tr::tr("Overlap: chunk #%1 holds this too.\n\n").arg(patch->chunk - 1);
    return (patch->fate == PagePatch::Fate::Shared ? overlap : QString()) + chunkSummary(result_, patch->chunk);
}

void PageView::mousePressEvent(QMouseEvent* event) {
    const auto patch = patchAt(event->position());
    if (event->button() != Qt::LeftButton || !patch || patch->fate == PagePatch::Fate::Removed)
        return;
    // A second click on an overlap takes its other chunk.
    emit picked(patch->chunk - (patch->fate == PagePatch::Fate::Shared && patch->chunk == selected_ ? 1 : 0));
}

void PageView::mouseMoveEvent(QMouseEvent* event) {
    const auto patch = patchAt(event->position());
    viewport()->setCursor(patch && patch->fate != PagePatch::Fate::Removed ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void PageView::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier))
        setZoom(zoom_ *
                std::pow(zoomForWheelNotch, event->angleDelta().y() / double(QWheelEvent::DefaultDeltasPerStep)));
    else
        QAbstractScrollArea::wheelEvent(event);
}

void PageView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End)
        verticalScrollBar()->setValue(event->key() == Qt::Key_Home ? 0 : verticalScrollBar()->maximum());
    else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QAbstractScrollArea::keyPressEvent(event);
    else if (const auto first = firstChunkedInSight())
        emit picked(first->chunk);
}

bool PageView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    const QString text = hoverText(help.pos());
    QToolTip::showText(help.globalPos(), text.isEmpty() ? text : plainTip(text), viewport());
    return true;
}

} // namespace chunkscope::ui
