#pragma once

#include "ui/widgets/pages/page_pictures.h"

#include <QAbstractScrollArea>

namespace chunkscope::ui {

/// One page of a document at the view's width, with its trouble marked. It does no work while it is hidden.
class MarkedPage : public QAbstractScrollArea {
public:
    MarkedPage();

    /// `page` counts from 0. `places` are spans of the extracted text, in order; unread pictures are marked too. A
    /// result without pages empties the view.
    void setPage(const Result& result, std::size_t page, const std::vector<Span>& places);

    /// In shares of the page's width and height.
    const std::vector<QRectF>& marks() const { return marks_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    /// In the viewport; empty until the document's pages are known.
    QRect paper() const;
    void arrange();

    Result result_;
    std::size_t page_ = 0;
    std::vector<QRectF> marks_;
    PagePictures pictures_;
};

} // namespace chunkscope::ui
