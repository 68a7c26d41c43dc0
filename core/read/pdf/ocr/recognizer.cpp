#include "core/read/pdf/ocr/recognizer.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/platform/bundled_data.h"
#include "core/read/pdf/ocr/tesseract_library.h"

#include <set>

namespace chunkscope::pdf {

namespace {

/// Below this margin over the next best orientation Tesseract's guess is often wrong.
constexpr float clearOrientation = 2;
constexpr float pointsPerInch = 72;

const TesseractLibrary& tess() {
    return *TesseractLibrary::get();
}

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* object, std::type_identity_t<void (*)(T*)> release) {
    return {object, release};
}

RecognizedLine lineAt(TessResultIterator* results, int dpi) {
    TessPageIterator* place = tess().ResultIteratorGetPageIterator(results);
    int x1 = 0;
    int y1 = 0;
    int x2 = 0;
    int y2 = 0;
    tess().PageIteratorBaseline(place, tesseract::RIL_TEXTLINE, &x1, &y1, &x2, &y2);
    BOOL style = 0;
    int points = 0;
    int font = 0;
    tess().ResultIteratorWordFontAttributes(results, &style, &style, &style, &style, &style, &style, &points, &font);
    const bool sideways = std::abs(y2 - y1) > std::abs(x2 - x1);
    return {.size = static_cast<float>(std::max(points, 1) * dpi) / pointsPerInch,
            .baseX = static_cast<float>(x1),
            .baseY = static_cast<float>(y1),
            .slope = sideways || x1 == x2 ? 0 : static_cast<float>(y2 - y1) / static_cast<float>(x2 - x1),
            .startsBlock = tess().PageIteratorIsAtBeginningOf(place, tesseract::RIL_BLOCK) != 0,
            .sideways = sideways};
}

Recognition linesOf(TessResultIterator* results, int dpi) {
    Recognition lines;
    TessPageIterator* place = tess().ResultIteratorGetPageIterator(results);
    do {
        const auto found =
            owned<const char>(tess().ResultIteratorGetUTF8Text(results, tesseract::RIL_WORD), tess().DeleteText);
        if (!found)
            continue;
        if (lines.empty() || tess().PageIteratorIsAtBeginningOf(place, tesseract::RIL_TEXTLINE) != 0)
            lines.push_back(lineAt(results, dpi));
        std::string text = collapsed(validUtf8(found.get()));
        std::erase(text, ' ');
        int left = 0;
        int top = 0;
        int right = 0;
        int bottom = 0;
        if (!text.empty() &&
            tess().PageIteratorBoundingBox(place, tesseract::RIL_WORD, &left, &top, &right, &bottom) != 0)
            lines.back().words.push_back({std::move(text),
                                          {static_cast<float>(left), static_cast<float>(top), static_cast<float>(right),
                                           static_cast<float>(bottom)},
                                          tess().ResultIteratorConfidence(results, tesseract::RIL_WORD)});
    } while (tess().ResultIteratorNext(results, tesseract::RIL_WORD) != 0);
    std::erase_if(lines, [](const RecognizedLine& line) { return line.words.empty(); });
    return lines;
}

struct Engine {
    std::shared_ptr<TessBaseAPI> api;
    /// Those that could be loaded.
    std::set<std::string> languages;
};

/// Without a folder, Tesseract looks in TESSDATA_PREFIX or else where the system keeps its language packs.
Engine startEngine(const std::vector<std::string>& languages, const char* folder) {
    Engine engine{.api = {tess().BaseAPICreate(), tess().BaseAPIDelete}};
    if (!languages.empty() && tess().BaseAPIInit3(engine.api.get(), folder, joined(languages, "+").c_str()) == 0) {
        const auto names = owned(tess().BaseAPIGetLoadedLanguagesAsVector(engine.api.get()), tess().DeleteTextArray);
        for (char** name = names.get(); *name != nullptr; ++name)
            engine.languages.insert(*name);
    }
    return engine;
}

} // namespace

bool Recognizer::installed() {
    return TesseractLibrary::get() != nullptr;
}

Recognizer::Recognizer(const std::string& languages) {
    if (!installed())
        return;
    if (tess().setActiveOpenMpLevels != nullptr)
        tess().setActiveOpenMpLevels(0);
    std::string list = languages;
    std::replace(list.begin(), list.end(), '+', ',');
    const std::vector<std::string> wanted = commaSeparated(list);

    // Tesseract takes all languages from one folder. The system's comes first, since users add languages there.
    Engine engine = startEngine(wanted, nullptr);
    if (const auto folder = bundledData("tessdata"); folder && engine.languages.size() < wanted.size())
        if (Engine bundled = startEngine(wanted, folder->c_str()); bundled.languages.size() > engine.languages.size())
            engine = std::move(bundled);
    for (const std::string& name : wanted)
        if (!engine.languages.contains(name))
            missing_.push_back(name);
    if (!engine.languages.empty())
        api_ = engine.api;
}

void Recognizer::show(const PageImage& image, int dpi) {
    tess().BaseAPISetImage(api_.get(), image.pixels.data(), image.width, image.height, 1, image.width);
    tess().BaseAPISetSourceResolution(api_.get(), dpi);
}

std::optional<int> Recognizer::orientation(const PageImage& image, int dpi) {
    show(image, dpi);
    int degrees = 0;
    float confidence = 0;
    const bool found = tess().BaseAPIDetectOrientationScript(api_.get(), &degrees, &confidence, nullptr, nullptr) != 0;
    tess().BaseAPIClear(api_.get());
    return found && confidence >= clearOrientation ? std::optional(degrees / 90) : std::nullopt;
}

Recognition Recognizer::recognize(const PageImage& image, int dpi, const std::function<bool(double)>& goOn,
                                  Extent extent) {
    tess().BaseAPISetPageSegMode(api_.get(),
                                 extent == Extent::Page ? tesseract::PSM_AUTO : tesseract::PSM_SINGLE_BLOCK);
    show(image, dpi);
    const auto monitor = owned(tess().MonitorCreate(), tess().MonitorDelete);
    std::function<bool()> cancelled = [&] { return !goOn(tess().MonitorGetProgress(monitor.get()) / 100.0); };
    tess().MonitorSetCancelThis(monitor.get(), &cancelled);
    tess().MonitorSetCancelFunc(monitor.get(),
                                [](void* ask, int) { return (*static_cast<std::function<bool()>*>(ask))(); });
    Recognition lines;
    if (tess().BaseAPIRecognize(api_.get(), monitor.get()) == 0)
        if (const auto results = owned(tess().BaseAPIGetIterator(api_.get()), tess().ResultIteratorDelete))
            lines = linesOf(results.get(), dpi);
    tess().BaseAPIClear(api_.get());
    return lines;
}

} // namespace chunkscope::pdf
