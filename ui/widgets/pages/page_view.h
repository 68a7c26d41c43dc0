#pragma once

// The pages of a PDF or a scan, with the chunks' colours over their words. Start at `PageView` below. page_pictures.h
// draws the pages in the background, and page_patches.h works out which words belong to which chunk.

#include "ui/widgets/pages/page_painting.h"
#include "ui/widgets/pages/page_pictures.h"
#include "ui/widgets/pages/page_stack.h"

#include <QAbstractScrollArea>

namespace chunkscope::ui {

/// A result's pages in one column, with its chunks' colours over their words. It does no work while it is hidden.
/// Offsets are bytes of the cleaned text, pages count from 0, and points are the viewport's.
class PageView : public QAbstractScrollArea {
    Q_OBJECT

public:
    static constexpr double smallestZoom = 0.25;
    static constexpr double largestZoom = 4;

    PageView();

    /// A result of a format without pages empties the view.
    void setResult(Result result);
    void setSelected(std::optional<std::size_t> chunk);
    /// Whether only the selected chunk is coloured. A click still picks any other.
    void setSelectedAlone(bool alone) { selectedAlone_ = alone; }

    /// 1 fits the pages to the view's width.
    double zoom() const { return zoom_; }
    void setZoom(double zoom);

    std::size_t pageCount() const { return stack_.count(); }
    /// The page that fills most of the view.
    std::size_t currentPage() const;
    void showPage(std::size_t page);
    /// Scrolls only if the span's start is out of sight.
    void reveal(Span span);
    /// Puts the word at the top, as soon as the pages are there.
    void showOffset(std::size_t offset);

    /// The box of the first word that ends after the offset; none until the pages are there, or if they have no words.
    std::optional<QRectF> boxAt(std::size_t offset) const;
    const PagePictures& pictures() const { return pictures_; }

signals:
    void picked(std::size_t chunk);
    /// The user has scrolled, and this is the first text in sight.
    void scrolledTo(std::size_t offset);
    /// The pages, the current one or the zoom are others.
    void changed();
    void shown();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    /// A page in sight.
    struct Sight {
        std::size_t page = 0;
        QRect place;
        std::vector<PagePatch> patches;
        std::vector<PageLabel> labels;
    };

    /// Whether the pages are those of the result.
    bool current() const;
    QRect placeInView(std::size_t page) const;
    void arrange();
    void prepare();
    void scrollQuietlyTo(int y);
    std::optional<PagePatch> patchAt(QPointF point) const;
    std::optional<PagePatch> firstChunkedInSight() const;
    QString hoverText(QPointF point) const;

    Result result_;
    std::optional<std::size_t> selected_;
    PagePictures pictures_;
    PageStack stack_;
    std::vector<Sight> sights_;
    double zoom_ = 1;
    std::optional<std::size_t> awaitedOffset_;
    bool selectedAlone_ = false;
    bool quiet_ = false;
};

} // namespace chunkscope::ui
