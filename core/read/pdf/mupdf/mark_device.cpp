#include "core/read/pdf/mupdf/mark_device.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/work.h"
#include "core/read/pdf/layout/text_shape.h"
#include "core/read/pdf/mupdf/typeface.h"

#include <array>
#include <cmath>
#include <numbers>
#include <utility>

// MuPDF calls all of this, and may leave it by longjmp: no function here has an object with a destructor on its stack.
namespace chunkscope::pdf {

namespace {

/// Text within this many degrees of level or upright is only skewed.
constexpr int skew = 8;
/// A filled shape up to this thick, in points, is a drawn line.
constexpr float thickestRule = 3.2F;
/// A segment whose ends differ by less than this, in points, is level or upright.
constexpr float straight = 0.6F;
/// The sides of a bullet, in points.
constexpr float smallestDot = 2;
constexpr float largestDot = 7;
/// More drawings than this on a page are taken as one.
constexpr std::size_t mostDrawings = 256;
/// What a glyph costs by the time that it is part of a word, for the memory limit.
constexpr std::size_t bytesPerMark = 128;
/// What a form or a clip counts for. Forms that each draw the next many times take no memory, but would never end.
constexpr std::size_t marksPerClip = 16;

struct Collector {
    PageMarks marks;
    std::size_t room = 0;
    std::size_t clips = 0;
    bool full = false;
    /// Stops the page when the caller asks, or when there is no more room.
    std::stop_source stop;
    bool afterSpace = false;
    bool lastGlyphKept = false;
    const fz_text* lastFilled = nullptr;
    std::size_t lastFilledStart = 0;
    /// The fonts that were met last. Each is kept, so that no other takes its address.
    std::array<std::pair<fz_font*, Typeface>, 32> fonts{};
    std::size_t fontsMet = 0;

    template <class T>
    void add(std::vector<T>& list, const T& item) noexcept {
        full = full || list.size() >= room;
        try {
            if (!full)
                list.push_back(item);
        } catch (const std::bad_alloc&) {
            full = true;
        }
        if (full)
            stop.request_stop();
    }

    void countClip() noexcept {
        full = full || ++clips * marksPerClip > room;
        if (full)
            stop.request_stop();
    }

    Box page() const { return {0, 0, marks.width, marks.height}; }
};

struct MarkDevice {
    fz_device base;
    Collector* collector;
};

Collector& collectorOf(fz_device* device) {
    return *reinterpret_cast<MarkDevice*>(device)->collector;
}

Typeface knownTypeface(fz_context* context, Collector& collector, fz_font* font) {
    for (const auto& [known, typeface] : collector.fonts)
        if (known == font)
            return typeface;
    const Typeface typeface = typefaceOf(context, font);
    auto& slot = collector.fonts[collector.fontsMet++ % collector.fonts.size()];
    fz_drop_font(context, slot.first);
    slot = {fz_keep_font(context, font), typeface};
    return typeface;
}

std::int16_t angleOf(fz_point direction) {
    const int degrees = static_cast<int>(std::lround(std::atan2(direction.y, direction.x) * 180 / std::numbers::pi));
    const int quarter = (degrees + 405) / 90 * 90;
    return static_cast<std::int16_t>((std::abs(degrees + 360 - quarter) <= skew ? quarter : degrees + 360) % 360);
}

char32_t characterOf(int code) {
    const auto c = static_cast<char32_t>(code);
    // Many writers map their visible hyphen to the soft one.
    if (c == 0xAD)
        return '-';
    const bool valid =
        (c >= ' ' || isSpace(c)) && c <= 0x10FFFF && (c < 0xD800 || c > 0xDFFF) && (c < 0x7F || c > 0x9F);
    return valid ? c : U'\uFFFD';
}

/// Writers often map a ligature to nothing, to an arrow or to its first letter alone. The glyph's name tells.
char32_t repairedLigature(fz_context* context, const fz_text_span& span, int index, char32_t mapped) {
    const bool spelledOut = index + 1 < span.len && span.items[index + 1].gid < 0;
    if ((mapped != 'f' && mapped != U'↵' && mapped != U'\uFFFD') || spelledOut || span.items[index].gid < 0)
        return mapped;
    std::array<char, 8> name{};
    fz_get_glyph_name(context, span.font, span.items[index].gid, name.data(), name.size());
    const std::string_view letters(name.data(), std::remove(name.begin(), name.end(), '_'));
    const auto* found = std::find(ligatures.begin(), ligatures.end(), letters.substr(0, letters.find('\0')));
    return found != ligatures.end() ? firstLigature + static_cast<char32_t>(found - ligatures.begin()) : mapped;
}

void addSpan(fz_context* context, Collector& collector, const fz_text_span& span, fz_matrix transform) {
    const Typeface typeface = knownTypeface(context, collector, span.font);
    const fz_matrix matrix = fz_concat(span.trm, transform);
    const fz_point along = span.wmode != 0 ? fz_point{-matrix.c, -matrix.d} : fz_point{matrix.a, matrix.b};
    const float stretch = std::hypot(along.x, along.y);
    const float size = typeface.em * std::abs(matrix.a * matrix.d - matrix.b * matrix.c) / stretch;
    if (!std::isnormal(size) || size > 10 * (collector.marks.width + collector.marks.height))
        return;
    // In vertical writing the glyph's origin is still at its lower left.
    const fz_point shift = span.wmode != 0 ? fz_transform_vector({0.2F, 0.88F}, matrix) : fz_point{0, 0};
    const Box page = collector.page().grown(size);
    Glyph glyph{.size = size, .angle = angleOf(along), .bold = typeface.bold, .monospaced = typeface.monospaced};
    for (int i = 0; i < span.len; ++i) {
        const fz_text_item& item = span.items[i];
        if (item.ucs < 0)
            continue;
        glyph.point = repairedLigature(context, span, i, characterOf(item.ucs));
        const fz_point origin = fz_transform_point({item.x, item.y}, transform);
        glyph.x = origin.x + shift.x;
        glyph.y = origin.y + shift.y;
        const bool onPage =
            glyph.x >= page.left && glyph.x <= page.right && glyph.y >= page.top && glyph.y <= page.bottom;
        if (isSpace(glyph.point) || !onPage) {
            collector.afterSpace = true;
            collector.lastGlyphKept = false;
            continue;
        }
        glyph.attached = item.gid < 0 && collector.lastGlyphKept;
        const float advance = item.gid < 0 ? 0 : fz_advance_glyph(context, span.font, item.gid, span.wmode);
        glyph.advance = std::isfinite(advance * stretch) ? std::abs(advance) * stretch : 0;
        glyph.afterSpace = std::exchange(collector.afterSpace, false);
        collector.add(collector.marks.glyphs, glyph);
        collector.lastGlyphKept = true;
    }
}

void addText(fz_context* context, fz_device* device, const fz_text* text, fz_matrix transform) {
    Collector& collector = collectorOf(device);
    collector.lastFilled = text;
    collector.lastFilledStart = collector.marks.glyphs.size();
    for (const fz_text_span* span = text->head; span != nullptr; span = span->next)
        addSpan(context, collector, *span, transform);
}

/// Text that is stroked after it was filled is imitation bold.
void addStrokedText(fz_context* context, fz_device* device, const fz_text* text, fz_matrix transform) {
    Collector& collector = collectorOf(device);
    std::vector<Glyph>& glyphs = collector.marks.glyphs;
    const std::size_t filled = collector.lastFilled == text ? collector.lastFilledStart : glyphs.size();
    const std::size_t stroked = glyphs.size();
    addText(context, device, text, transform);
    if (stroked == filled || glyphs.size() - stroked != stroked - filled || glyphs[filled].x != glyphs[stroked].x ||
        glyphs[filled].y != glyphs[stroked].y)
        return;
    glyphs.resize(stroked);
    for (std::size_t i = filled; i < stroked; ++i)
        glyphs[i].bold = true;
}

Box visiblePart(fz_context* context, fz_device* device) {
    const fz_rect clip = fz_device_current_scissor(context, device);
    return collectorOf(device).page().common(Box{clip.x0, clip.y0, clip.x1, clip.y1}.grown(1));
}

void addDrawing(Collector& collector, const Box& box) {
    std::vector<Box>& drawings = collector.marks.drawings;
    if (box.empty())
        return;
    if (drawings.size() >= mostDrawings || (!drawings.empty() && drawings.back().touches(box)))
        drawings.back().add(box);
    else
        collector.add(drawings, box);
}

void addPicture(fz_context* context, fz_device* device, fz_image* image, fz_matrix transform) {
    Collector& collector = collectorOf(device);
    const fz_rect place = fz_transform_rect(fz_unit_rect, transform);
    const Box box = visiblePart(context, device).common({place.x0, place.y0, place.x1, place.y1});
    if (!(box.area() > 0))
        return;
    // Old versions of TeX's drivers draw rules as stretched pixels.
    if (box.height() <= thickestRule && std::min(image->w, image->h) == 1)
        return collector.add(collector.marks.strokes, {box.left, box.midY(), box.right, box.midY()});
    if (box.width() <= thickestRule && std::min(image->w, image->h) == 1)
        return collector.add(collector.marks.strokes, {box.midX(), box.top, box.midX(), box.bottom});
    collector.marks.pictureArea += box.area();
    collector.marks.pictureSide = std::max({collector.marks.pictureSide, image->w, image->h});
    addDrawing(collector, box);
}

/// Follows a path, one closed or open figure at a time.
struct Pen {
    Collector& collector;
    fz_matrix transform;
    Box visible;
    bool filling;
    fz_point start{};
    fz_point at{};
    Box figure{};
    bool bent = false;

    void stroke(const Box& box) const {
        const Box seen = box.common(visible);
        if (!seen.empty() && seen.width() + seen.height() > 0)
            collector.add(collector.marks.strokes, seen);
    }

    void reach(fz_point to) {
        figure.add({at.x, at.y, at.x, at.y});
        figure.add({to.x, to.y, to.x, to.y});
        at = to;
    }

    void lineTo(fz_point to) {
        const Box box{std::min(at.x, to.x), std::min(at.y, to.y), std::max(at.x, to.x), std::max(at.y, to.y)};
        if (box.width() >= straight && box.height() >= straight)
            bent = true;
        else if (!filling && box.width() > box.height())
            stroke({box.left, box.midY(), box.right, box.midY()});
        else if (!filling)
            stroke({box.midX(), box.top, box.midX(), box.bottom});
        reach(to);
    }

    void finishFigure() {
        const Box box = std::exchange(figure, {});
        const bool wasBent = std::exchange(bent, false);
        if (box.empty())
            return;
        const float thin = std::min(box.width(), box.height());
        const float thick = std::max(box.width(), box.height());
        if (thin >= smallestDot && thick <= largestDot && thick < 1.2F * thin && (filling || wasBent))
            collector.add(collector.marks.dots, box);
        else if (filling && thin <= thickestRule && box.width() > box.height())
            stroke({box.left, box.midY(), box.right, box.midY()});
        else if (filling && thin <= thickestRule)
            stroke({box.midX(), box.top, box.midX(), box.bottom});
        else if (wasBent)
            addDrawing(collector, box.common(visible));
    }
};

void addPath(fz_context* context, fz_device* device, const fz_path* path, fz_matrix transform, bool filling) {
    fz_path_walker walker{};
    walker.moveto = [](fz_context*, void* data, float x, float y) {
        Pen& pen = *static_cast<Pen*>(data);
        pen.finishFigure();
        pen.start = pen.at = fz_transform_point({x, y}, pen.transform);
    };
    walker.lineto = [](fz_context*, void* data, float x, float y) {
        Pen& pen = *static_cast<Pen*>(data);
        pen.lineTo(fz_transform_point({x, y}, pen.transform));
    };
    walker.curveto = [](fz_context*, void* data, float, float, float, float, float x, float y) {
        Pen& pen = *static_cast<Pen*>(data);
        pen.bent = true;
        ++pen.collector.marks.curves;
        pen.reach(fz_transform_point({x, y}, pen.transform));
    };
    walker.closepath = [](fz_context*, void* data) {
        Pen& pen = *static_cast<Pen*>(data);
        pen.lineTo(pen.start);
    };
    Pen pen{collectorOf(device), transform, visiblePart(context, device), filling};
    fz_walk_path(context, path, &walker, &pen);
    pen.finishFigure();
}

fz_device* newMarkDevice(fz_context* context, Collector& collector) {
    fz_device* device = fz_new_device_of_size(context, sizeof(MarkDevice));
    reinterpret_cast<MarkDevice*>(device)->collector = &collector;
    device->fill_text = [](fz_context* c, fz_device* d, const fz_text* text, fz_matrix m, auto...) {
        addText(c, d, text, m);
    };
    device->clip_text = [](fz_context* c, fz_device* d, const fz_text* text, fz_matrix m, fz_rect) {
        addText(c, d, text, m);
    };
    device->ignore_text = addText;
    device->stroke_text = [](fz_context* c, fz_device* d, const fz_text* text, const fz_stroke_state*, fz_matrix m,
                             auto...) { addStrokedText(c, d, text, m); };
    device->fill_path = [](fz_context* c, fz_device* d, const fz_path* path, int, fz_matrix m, auto...) {
        addPath(c, d, path, m, true);
    };
    device->stroke_path = [](fz_context* c, fz_device* d, const fz_path* path, const fz_stroke_state*, fz_matrix m,
                             auto...) { addPath(c, d, path, m, false); };
    device->fill_image = [](fz_context* c, fz_device* d, fz_image* image, fz_matrix m, auto...) {
        addPicture(c, d, image, m);
    };
    device->fill_image_mask = [](fz_context* c, fz_device* d, fz_image* image, fz_matrix m, auto...) {
        addPicture(c, d, image, m);
    };
    device->clip_path = [](fz_context*, fz_device* d, auto...) { collectorOf(d).countClip(); };
    device->drop_device = [](fz_context* c, fz_device* d) {
        for (const auto& known : collectorOf(d).fonts)
            fz_drop_font(c, known.first);
    };
    return device;
}

} // namespace

PageMarks marksOf(PagedFile& file, std::size_t page, const std::stop_token& stop) {
    const PageSize size = file.pageSize(page);
    Collector collector{.marks = {size.width, size.height}, .room = file.context().memoryLimit() / bytesPerMark};
    const std::stop_callback relay(stop, [&] { collector.stop.request_stop(); });
    try {
        file.chargeContent(page, stop);
        const auto device =
            file.context().make(fz_drop_device, [&](fz_context* context) { return newMarkDevice(context, collector); });
        collector.marks.whole = file.play(page, device.get(), 1, collector.stop.get_token());
    } catch (const Cancelled&) {
        if (!collector.full)
            throw;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::Damaged)
            throw;
        collector.marks.whole = false;
    }
    if (collector.full)
        file.context().refuseMemory();
    return std::move(collector.marks);
}

} // namespace chunkscope::pdf
