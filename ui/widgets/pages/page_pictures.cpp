#include "ui/widgets/pages/page_pictures.h"

#include "core/corpus/workers/isolated_pages.h"
#include "ui/session/base/qt_text.h"

namespace chunkscope::ui {

namespace {

/// Pictures this many pages from those in sight are kept for scrolling back.
constexpr std::size_t keptAround = 2;
/// Of one picture, which takes four bytes for each.
constexpr std::size_t mostPixels = 24'000'000;

} // namespace

PagePictures::PagePictures() {
    connect(&opening_, &Job::failed, this, [this](const Error& error) {
        const auto asked = asked_;
        close();
        asked_ = asked;
        trouble_ = messageText(error.what());
        emit opened();
    });
    connect(&drawing_, &Job::failed, this, [this](const Error& error) {
        const auto [page, width] = *std::exchange(underWay_, std::nullopt);
        pictures_[page] = {.width = width, .trouble = messageText(error.cause())};
        emit drawn(page);
        drawNext();
    });
}

void PagePictures::open(const Result& result) {
    if (std::exchange(asked_, result.extracted) == result.extracted)
        return;
    ReadOptions options = result.recipe.read;
    options.maxPixels = std::min(options.maxPixels, mostPixels);
    opening_.start([this, source = result.source, extracted = result.extracted, options](const Work& work) {
        const auto renderer = std::make_shared<IsolatedPages>(source, options, work);
        Pages pages{extracted};
        for (std::size_t page = 0; page < renderer->pageCount(); ++page) {
            work.throwIfStopped();
            pages.sizes.push_back(renderer->pageSize(page));
        }
        pages.words.resize(pages.sizes.size());
        for (std::uint32_t i = 0; i < extracted->boxes.size(); ++i)
            pages.words.at(extracted->boxes[i].page).push_back(i);
        return [this, renderer, pages = std::move(pages)]() mutable {
            close();
            asked_ = pages.extracted;
            renderer_ = renderer;
            pages_ = std::move(pages);
            emit opened();
        };
    });
}

void PagePictures::close() {
    opening_.cancel();
    want({});
    asked_ = nullptr;
    renderer_ = nullptr;
    pages_ = {};
    pictures_.clear();
    trouble_.clear();
}

void PagePictures::want(std::map<std::size_t, int> widths) {
    wanted_ = std::move(widths);
    if (!wanted_.empty())
        std::erase_if(pictures_, [&](const auto& entry) {
            return entry.first + keptAround < wanted_.begin()->first ||
                   entry.first > wanted_.rbegin()->first + keptAround;
        });
    if (underWay_) {
        const auto still = wanted_.find(underWay_->first);
        if (still != wanted_.end() && still->second == underWay_->second)
            return;
        underWay_.reset();
        drawing_.cancel();
    }
    drawNext();
}

const PagePictures::Picture* PagePictures::picture(std::size_t page) const {
    const auto found = pictures_.find(page);
    return found != pictures_.end() ? &found->second : nullptr;
}

void PagePictures::drawNext() {
    const auto next = std::find_if(wanted_.begin(), wanted_.end(), [&](const auto& entry) {
        return picture(entry.first) == nullptr || picture(entry.first)->width != entry.second;
    });
    if (next == wanted_.end())
        return;
    underWay_ = *next;
    const float scale = static_cast<float>(next->second) / pages_.sizes[next->first].width;
    drawing_.start([this, renderer = renderer_, page = next->first, width = next->second, scale](const Work& work) {
        const PageImage rgb = renderer->render(page, scale, work.stop);
        const QImage image =
            QImage(rgb.pixels.data(), rgb.width, rgb.height, rgb.width * rgb.channels, QImage::Format_RGB888)
                .convertToFormat(QImage::Format_RGB32);
        return [this, page, width, image] {
            underWay_.reset();
            pictures_[page] = {image, width};
            emit drawn(page);
            drawNext();
        };
    });
}

} // namespace chunkscope::ui
