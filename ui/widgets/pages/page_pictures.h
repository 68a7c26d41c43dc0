#pragma once

#include "core/pipeline/result.h"
#include "core/read/pdf/page_renderer.h"
#include "ui/session/base/job.h"

#include <QImage>

#include <map>

namespace chunkscope {
class IsolatedPages;
}

namespace chunkscope::ui {

/// A document's pages: their sizes, their words, and pictures of those that are in sight. All is made off the GUI
/// thread, and drawn in a worker process, so that a page that crashes the renderer costs only its own picture.
class PagePictures : public QObject {
    Q_OBJECT

public:
    struct Pages {
        std::shared_ptr<const Document> extracted;
        std::vector<PageSize> sizes;
        /// For each page, its places in `extracted->boxes`.
        std::vector<std::vector<std::uint32_t>> words;
    };

    struct Picture {
        QImage image;
        /// The width that was asked for. The image may be smaller.
        int width = 0;
        /// Why there is no image.
        QString trouble;
    };

    PagePictures();

    /// Opens the result's file, unless it is the open one. Until then the pages before stay.
    void open(const Result& result);
    /// Forgets the file.
    void close();
    const Pages& pages() const { return pages_; }
    /// Why there are no pages.
    const QString& trouble() const { return trouble_; }

    /// The pages that are in sight, each with its width in pixels. No others are drawn, and few others are kept.
    void want(std::map<std::size_t, int> widths);
    /// Null until the page has been drawn. It may still be of another width.
    const Picture* picture(std::size_t page) const;

signals:
    void opened();
    void drawn(std::size_t page);

private:
    void drawNext();

    std::shared_ptr<const Document> asked_;
    Pages pages_;
    QString trouble_;
    /// Only tasks of `drawing_` call it.
    std::shared_ptr<IsolatedPages> renderer_;
    std::map<std::size_t, int> wanted_;
    std::map<std::size_t, Picture> pictures_;
    std::optional<std::pair<std::size_t, int>> underWay_;
    Job opening_;
    Job drawing_;
};

} // namespace chunkscope::ui
