#include "core/read/pdf/unread_pictures.h"

#include "core/base/error.h"
#include "core/read/pdf/page/turn.h"

namespace chunkscope::pdf {

namespace {

/// A picture with more glyphs over it is a background, or carries its text already.
constexpr std::ptrdiff_t mostGlyphsOverAPicture = 40;
/// After this many areas with one verdict, only every so many are looked at.
constexpr std::size_t sampledRun = 6;

// The page is drawn with this many pixels along its longer side, about 90 dpi. The other figures are in those pixels.
constexpr float drawnSide = 1000;
/// Lines are sought in strips of about three words, which are narrow enough to miss gutters and to bear some skew.
constexpr int stripWidth = 64;
/// Of 255: the step between neighbouring pixels at the edge of a letter.
constexpr int edgeStep = 28;
/// A row of pixels through letters has at least so many edges in a strip. One between lines may cross a rule.
constexpr int edgesInPrint = 9;
constexpr int edgesBetweenLines = 3;
constexpr int lowestLine = 3;
constexpr int tallestLine = 28;
/// The pieces of lines that make a scan one of text, and a picture one of more than a few labels.
constexpr int fewestPiecesInAScan = 6;
constexpr int fewestPiecesInAPicture = 36;

/// A part of a grey image, which may be walked with its sides swapped.
struct PixelView {
    const std::uint8_t* origin = nullptr;
    int width = 0;
    int height = 0;
    std::ptrdiff_t along = 1;
    std::ptrdiff_t down = 0;

    PixelView transposed() const { return {origin, height, width, down, along}; }

    int edgesIn(int left, int y) const {
        const std::uint8_t* pixel = origin + y * down + left * along;
        int edges = 0;
        for (int x = 1; x < stripWidth; ++x, pixel += along)
            edges += std::abs(pixel[along] - *pixel) > edgeStep ? 1 : 0;
        return edges;
    }
};

/// Print shows as low bands full of edges, with calm rows between them. A photo has no such calm rows, or no edges.
int countLinePieces(const PixelView& view) {
    int pieces = 0;
    for (int left = 0; left + stripWidth <= view.width; left += stripWidth) {
        int bandRows = 0;
        int printRows = 0;
        for (int y = 0; y < view.height; ++y) {
            const int edges = view.edgesIn(left, y);
            if (edges > edgesBetweenLines) {
                ++bandRows;
                printRows += edges >= edgesInPrint ? 1 : 0;
                continue;
            }
            pieces += printRows >= lowestLine && bandRows <= tallestLine && 3 * printRows > bandRows ? 1 : 0;
            bandRows = printRows = 0;
        }
    }
    return pieces;
}

bool holdsText(const TextlessArea& area, const PageImage& page) {
    const auto pixel = [](float share, int side) { return static_cast<int>(share * static_cast<float>(side)); };
    const int left = pixel(area.place.left, page.width);
    const int top = pixel(area.place.top, page.height);
    const PixelView view{page.pixels.data() + std::ptrdiff_t{top} * page.width + left,
                         pixel(area.place.right, page.width) - left, pixel(area.place.bottom, page.height) - top, 1,
                         page.width};
    const int needed = area.isScan ? fewestPiecesInAScan : fewestPiecesInAPicture;
    return countLinePieces(view) >= needed || countLinePieces(view.transposed()) >= needed;
}

/// A page that cannot be drawn gives no pixels.
PageImage drawnPage(PagedFile& file, std::uint32_t page, const std::stop_token& stop) {
    try {
        const PageSize size = file.pageSize(page);
        return file.render(page, drawnSide / std::max(size.width, size.height), Colors::Grey, stop);
    } catch (const Error&) {
        return {};
    }
}

} // namespace

std::vector<TextlessArea> textlessPictures(const PageMarks& marks, std::uint32_t page) {
    std::vector<TextlessArea> areas;
    Box last;
    for (const Box& picture : marks.largePictures) {
        const auto liesOver = [&](const Glyph& glyph) { return picture.touches({glyph.x, glyph.y, glyph.x, glyph.y}); };
        if (last.holdsMiddleOf(picture) ||
            std::count_if(marks.glyphs.begin(), marks.glyphs.end(), liesOver) > mostGlyphsOverAPicture)
            continue;
        const Box place = sharesOf(picture, marks.width, marks.height);
        areas.push_back({{page, place.left, place.top, place.right, place.bottom}});
        last = picture;
    }
    return areas;
}

std::vector<UnreadPicture> picturesWithText(const std::vector<TextlessArea>& areas, PagedFile& file,
                                            const std::stop_token& stop) {
    std::vector<UnreadPicture> unread;
    PageImage image;
    const TextlessArea* examined = nullptr;
    bool verdict = false;
    std::size_t run = 0;
    for (const TextlessArea& area : areas) {
        if (run < sampledRun || run % sampledRun == 0 || area.isScan != examined->isScan) {
            if (examined == nullptr || examined->place.page != area.place.page)
                image = drawnPage(file, area.place.page, stop);
            const bool found = !image.pixels.empty() && holdsText(area, image);
            run = found == verdict ? run : 0;
            verdict = found;
            examined = &area;
        }
        ++run;
        if (verdict)
            unread.push_back(area.place);
    }
    return unread;
}

} // namespace chunkscope::pdf
