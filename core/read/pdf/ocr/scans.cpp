#include "core/read/pdf/ocr/scans.h"

#include "core/base/error.h"
#include "core/platform/system.h"
#include "core/read/pdf/ocr/missed_cells.h"
#include "core/read/pdf/ocr/recognized_sheet.h"
#include "core/read/pdf/ocr/recognizer.h"
#include "core/read/pdf/ocr/scan_image.h"

#include <atomic>
#include <cmath>
#include <mutex>
#include <thread>
#include <utility>

namespace chunkscope::pdf {

namespace {

constexpr int dpi = 300;
/// In pixels: a little more than a legal page at 300 dpi. A photo that claims 72 dpi would be many times that, and is
/// not enlarged beyond it.
constexpr float largestEnlargement = 4400;
/// Each engine takes some 150 MB.
constexpr std::size_t mostThreads = 8;
/// Tesseract's confidence in print that it can read is above the first. In a page that is upside down, a photo or
/// another script it is below the second.
constexpr float sureConfidence = 75;
constexpr float doubtfulConfidence = 55;

struct Attempt {
    int quarters = 0;
    Skew skew;
    PageImage image; ///< turned back and levelled
    Recognition lines;
    float confidence = 0; ///< the mean over all characters; sideways ones count as 0
    float worth = 0;      ///< grows with the characters that are surely right
};

class Batch {
public:
    Batch(std::vector<Scan>& scans, PagedFile& file, const std::string& languages, const Work& work)
        : scans_(scans), file_(file), languages_(languages), work_(work), shares_(scans.size()) {}

    /// The work of one thread.
    void run() noexcept {
        try {
            Recognizer text(languages_);
            std::optional<Recognizer> orientation;
            {
                const std::lock_guard lock(mutex_);
                setup_ = {true, text.ready(), text.missingLanguages()};
            }
            for (std::size_t i = next_++; text.ready() && i < scans_.size() && !stopped(); i = next_++) {
                read(i, text, orientation);
                advance(i, 1);
            }
        } catch (...) {
            fail();
        }
    }

    OcrSetup finish() {
        if (failure_)
            std::rethrow_exception(failure_);
        work_.throwIfStopped();
        return setup_;
    }

private:
    bool stopped() const { return failed_ || work_.stop.stop_requested(); }

    void fail() {
        const std::lock_guard lock(mutex_);
        if (!failed_.exchange(true))
            failure_ = std::current_exception();
    }

    /// Says whether to go on.
    bool advance(std::size_t scan, double share) noexcept {
        try {
            const std::lock_guard lock(mutex_);
            if (share > shares_[scan]) {
                done_ += share - std::exchange(shares_[scan], share);
                work_.report("Recognising text", std::min(1.0, done_ / static_cast<double>(scans_.size())));
            }
        } catch (...) {
            fail();
        }
        return !stopped();
    }

    PageImage render(Scan& scan) {
        const std::lock_guard lock(fileMutex_);
        const PageSize size = file_.pageSize(scan.page);
        float scale = dpi / 72.0F;
        if (scan.pictureSide > 0)
            scale = std::min(scale, std::max(largestEnlargement, static_cast<float>(scan.pictureSide)) /
                                        std::max(size.width, size.height));
        try {
            const std::size_t losses = file_.context().losses();
            PageImage image = file_.render(scan.page, scale, Colors::Grey, work_.stop);
            scan.damaged = file_.context().losses() != losses;
            return image;
        } catch (const Error& error) {
            if (error.code() != ErrorCode::Damaged)
                throw;
            scan.damaged = true;
            return {};
        }
    }

    Attempt attempt(std::size_t scan, Recognizer& text, const PageImage& image, int quarters) {
        PageImage turned = turnedBack(image, quarters);
        const Skew skew(turned);
        Attempt result{quarters, skew, skew.levelled(std::move(turned))};
        if (stopped())
            return result;
        const auto goOn = [&](double share) { return advance(scan, 0.9 * share); };
        result.lines = text.recognize(result.image, dpi, goOn);
        float characters = 0;
        for (const RecognizedLine& line : result.lines)
            for (const RecognizedWord& word : line.words) {
                const auto length = static_cast<float>(word.text.size());
                characters += length;
                result.confidence += line.sideways ? 0 : length * word.confidence;
                result.worth += line.sideways || word.confidence < sureConfidence ? 0 : length - 1;
            }
        result.confidence /= std::max(characters, 1.0F);
        return result;
    }

    /// Most pages are upright, and finding the orientation costs half as much as reading, so that waits for a doubt.
    void read(std::size_t index, Recognizer& text, std::optional<Recognizer>& orientation) {
        Scan& scan = scans_[index];
        const PageImage image = render(scan);
        if (image.pixels.empty() || isBlank(image))
            return;
        Attempt best = attempt(index, text, image, 0);
        if (best.confidence < sureConfidence && !best.lines.empty() && !stopped()) {
            if (!orientation)
                orientation.emplace("osd");
            const std::optional<int> found = orientation->ready() ? orientation->orientation(image, dpi) : std::nullopt;
            for (const int quarters : {1, 3, 2}) {
                if (found ? quarters != *found : best.confidence >= doubtfulConfidence)
                    continue;
                if (Attempt other = attempt(index, text, image, quarters); other.worth > best.worth)
                    best = std::move(other);
            }
        }
        scan.doubtful = !best.lines.empty() && best.confidence < doubtfulConfidence;
        addMissedCells(best.lines, text, best.image, dpi, [&](double) { return !stopped(); });
        scan.sheet = recognizedSheet(best.lines, best.image, dpi, best.quarters, best.skew, scan.page);
    }

    std::vector<Scan>& scans_;
    PagedFile& file_;
    const std::string& languages_;
    const Work& work_;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<bool> failed_ = false;
    std::mutex fileMutex_;
    std::mutex mutex_; ///< for all below
    std::vector<double> shares_;
    double done_ = 0;
    OcrSetup setup_;
    std::exception_ptr failure_;
};

} // namespace

OcrSetup recognize(std::vector<Scan>& scans, PagedFile& file, const std::string& languages, const Work& work) {
    if (scans.empty())
        return {};
    work.report("Recognising text", 0);
    if (!Recognizer::installed())
        return {false, false, {}};
    Batch batch(scans, file, languages, work);
    {
        // None of it runs on the caller's thread, whose OpenMP settings are not ours to change.
        std::vector<std::jthread> threads;
        const std::size_t cores = std::min(processorCount(), mostThreads);
        while (threads.size() < std::min(cores, scans.size()))
            threads.emplace_back([&] { batch.run(); });
    }
    return batch.finish();
}

} // namespace chunkscope::pdf
