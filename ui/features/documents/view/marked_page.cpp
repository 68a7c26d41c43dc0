#include "ui/features/documents/view/marked_page.h"

#include "ui/session/base/qt_text.h"
#include "ui/widgets/pages/page_patches.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QScrollBar>

namespace chunkscope::ui {

namespace {

constexpr int paperMargin = 12;

} // namespace

MarkedPage::MarkedPage() {
    setObjectName("marked-page");
    setAccessibleName(Tr::tr("The page, with its problems marked"));
    setFrameShape(QFrame::NoFrame);
    // The page's width would otherwise depend on the bar, and the bar on its height.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(dp(28));
    connect(&pictures_, &PagePictures::drawn, this, [this] { viewport()->update(); });
    connect(&pictures_, &PagePictures::opened, this, &MarkedPage::arrange);
}

void MarkedPage::setPage(const Result& result, std::size_t page, const std::vector<Span>& places) {
    if (result.source != result_.source || page != page_)
        verticalScrollBar()->setValue(0);
    if (result.source != result_.source)
        pictures_.close();
    result_ = {.recipe = result.recipe, .source = result.source, .extracted = result.extracted};
    page_ = page;
    marks_.clear();
    if (result.extracted) {
        for (const WordBox& word : result.extracted->boxes) {
            if (word.page != page)
                continue;
            const auto place = std::ranges::upper_bound(places, word.span.start, {}, &Span::end);
            if (place != places.end() && place->intersects(word.span))
                marks_.push_back(placeOf(word, {1, 1}));
        }
        for (const UnreadPicture& picture : result.extracted->unreadPictures)
            if (picture.page == page)
                marks_.emplace_back(QPointF(picture.left, picture.top), QPointF(picture.right, picture.bottom));
    }
    arrange();
}

QRect MarkedPage::paper() const {
    if (page_ >= pictures_.pages().sizes.size())
        return {};
    const PageSize size = pictures_.pages().sizes[page_];
    const int width = std::max(dp(paperMargin), viewport()->width() - 2 * dp(paperMargin));
    return {dp(paperMargin), dp(paperMargin) - verticalScrollBar()->value(), width,
            qRound(static_cast<float>(width) * size.height / size.width)};
}

void MarkedPage::arrange() {
    if (isVisible() && result_.extracted)
        pictures_.open(result_);
    const QRect place = paper();
    verticalScrollBar()->setRange(0, std::max(0, place.height() + 2 * dp(paperMargin) - viewport()->height()));
    verticalScrollBar()->setPageStep(viewport()->height());
    if (isVisible() && !place.isEmpty())
        pictures_.want({{page_, qRound(place.width() * devicePixelRatioF())}});
    viewport()->update();
}

void MarkedPage::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().window);
    painter.setPen(theme().muted);
    const QRect place = paper();
    if (place.isEmpty())
        return painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, pictures_.trouble());
    painter.fillRect(place.adjusted(-1, -1, 1, 1), theme().border);
    painter.fillRect(place, Qt::white);
    if (const PagePictures::Picture* picture = pictures_.picture(page_)) {
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(place, picture->image);
        painter.drawText(place, Qt::AlignCenter | Qt::TextWordWrap, picture->trouble);
    }
    // Multiplying colours even grey paper as a highlighter would, and leaves the print as it is.
    painter.setCompositionMode(QPainter::CompositionMode_Multiply);
    const QTransform toView(place.width(), 0, 0, place.height(), place.left(), place.top());
    for (const QRectF& mark : marks_)
        painter.fillRect(toView.mapRect(mark), QColor(255, 185, 185));
}

void MarkedPage::resizeEvent(QResizeEvent*) {
    arrange();
}

void MarkedPage::showEvent(QShowEvent*) {
    arrange();
}

} // namespace chunkscope::ui
