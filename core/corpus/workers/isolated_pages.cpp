#include "core/corpus/workers/isolated_pages.h"

#include "core/corpus/workers/isolated_reader.h"

#include <array>

namespace chunkscope {

namespace {

constexpr std::string_view pagesServiceName = "pages";
/// Most pages are drawn sooner than a new worker could open the document, so scrolling past one need not kill it.
constexpr std::chrono::milliseconds drawingGrace{100};

struct PageOrder {
    std::uint32_t page;
    float scale;
};

template <class Plain>
std::string_view bytesOf(const Plain* values, std::size_t count = 1) {
    return {reinterpret_cast<const char*>(values), count * sizeof(Plain)};
}

template <class Plain>
std::vector<Plain> valuesIn(std::string_view bytes) {
    std::vector<Plain> values(bytes.size() / sizeof(Plain));
    bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(Plain));
    return values;
}

} // namespace

IsolatedPages::IsolatedPages(std::shared_ptr<const Source> source, ReadOptions options, const Work& work,
                             WorkerOptions workerOptions)
    : source_(std::move(source)), options_(std::move(options)), worker_(std::move(workerOptions), drawingGrace) {
    try {
        open(work);
    } catch (const Error& error) {
        throw error.in(source_->label());
    }
}

void IsolatedPages::open(const Work& work) {
    isOpen_ = false;
    const auto keepSizes = [&](const std::string& part) {
        if (sizes_.empty())
            sizes_ = valuesIn<PageSize>(part);
        isOpen_ = true;
    };
    worker_.request(pagesServiceName, {"open", source_->name, source_->bytes, workers::readOptionsToBytes(options_)},
                    keepSizes, work);
}

std::vector<std::string> IsolatedPages::draw(std::string_view verb, std::size_t page, float scale,
                                             const std::stop_token& stop) {
    for (const auto& [failed, loss] : failures_)
        if (failed == page)
            throw ReaderLost(loss);
    std::vector<std::string> answer;
    try {
        if (!isOpen_ || !worker_.isRunning())
            open({stop});
        const PageOrder order{static_cast<std::uint32_t>(page), scale};
        worker_.request(pagesServiceName, {verb, bytesOf(&order)},
                        [&](std::string part) { answer.push_back(std::move(part)); }, {stop});
    } catch (const ReaderLost& loss) {
        failures_.emplace_back(page, loss);
        throw;
    }
    return answer;
}

PageImage IsolatedPages::render(std::size_t page, float scale, const std::stop_token& stop) {
    const std::vector<std::string> answer = draw("render", page, scale, stop);
    const std::vector<int> shape = valuesIn<int>(answer.at(0));
    return {shape.at(0), shape.at(1), shape.at(2), valuesIn<std::uint8_t>(answer.at(1))};
}

std::string IsolatedPages::jpeg(std::size_t page, const std::stop_token& stop) {
    return std::move(draw("jpeg", page, 0, stop).at(0));
}

std::function<std::string(std::size_t, const std::stop_token&)> isolatedJpegPages(std::shared_ptr<const Source> source,
                                                                                  const ReadOptions& options) {
    return [pages = std::make_shared<IsolatedPages>(std::move(source), options)](
               std::size_t page, const std::stop_token& stop) { return pages->jpeg(page, stop); };
}

namespace workers {

Service pagesService(OpenPages (*open)(const std::shared_ptr<const Source>&, const ReadOptions&)) {
    return {pagesServiceName, [open, pages = OpenPages()](Call& call) mutable {
                std::vector<std::string>& parts = call.parts;
                if (parts.at(0) == "open") {
                    pages = open(std::make_shared<const Source>(Source{parts.at(1), std::move(parts.at(2))}),
                                 readOptionsFromBytes(parts.at(3)));
                    call.answer(bytesOf(pages.sizes.data(), pages.sizes.size()));
                    return;
                }
                const PageOrder order = valuesIn<PageOrder>(parts.at(1)).at(0);
                if (parts[0] == "jpeg") {
                    call.answer(pages.jpeg(order.page));
                    return;
                }
                const PageImage image = pages.render(order.page, order.scale);
                const std::array shape{image.width, image.height, image.channels};
                call.answer(bytesOf(shape.data(), shape.size()));
                call.answer(bytesOf(image.pixels.data(), image.pixels.size()));
            }};
}

} // namespace workers

} // namespace chunkscope
