#include "core/read/pdf/marks/mark_device.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/work.h"
#include "core/read/pdf/marks/characters.h"
#include "core/read/pdf/marks/glyph_repairs.h"
#include "core/read/pdf/marks/page_player.h"
#include "core/read/pdf/marks/paths.h"

#include <cmath>
#include <numbers>
#include <utility>

// MuPDF calls all of this, and may leave it by longjmp: no function here has an object with a destructor on its stack.
namespace chunkscope::pdf {

namespace {

/// Text within this many degrees of level or upright is only skewed.
constexpr int skew = 8;
/// What a glyph costs by the time that it is part of a word, for the memory limit.
constexpr std::size_t bytesPerMark = 128;
/// What a form or a clip counts for. Forms that each draw the next many times take no memory, but would never end.
constexpr std::size_t marksPerClip = 16;
/// A stroke wider than this, in points, can be the ground for white text.
constexpr float broadStroke = 4;
/// Upright letters that lean by more than this tangent are imitation italic.
constexpr float leastShear = 0.15F;
/// Of 1: how far a colour's channels may be from white, and from each other, without a person noticing.
constexpr float nearlyWhite = 0.03F;
constexpr float nearlyGrey = 0.15F;

/// Spot colours and other spaces count as plain ink, since converting them costs more than it tells.
Ink inkOf(fz_context* context, fz_colorspace* space, const float* channels, float alpha) {
    if (alpha <= 0)
        return {Paint::None};
    const bool isCmyk = fz_colorspace_is_cmyk(context, space) != 0;
    const bool isGrey = fz_colorspace_is_gray(context, space) != 0;
    if (!isCmyk && !isGrey && fz_colorspace_is_rgb(context, space) == 0)
        return {};
    const auto [least, most] = std::minmax_element(channels, channels + (isGrey ? 1 : 3));
    const float darkness = isCmyk ? std::max(*most, channels[3]) : 1 - *least;
    return {darkness < nearlyWhite ? Paint::White : Paint::Ink, *most - *least > nearlyGrey, darkness};
}

std::int16_t angleOf(fz_point direction) {
    const int degrees = static_cast<int>(std::lround(std::atan2(direction.y, direction.x) * 180 / std::numbers::pi));
    const int quarter = (degrees + 405) / 90 * 90;
    return static_cast<std::int16_t>((std::abs(degrees + 360 - quarter) <= skew ? quarter : degrees + 360) % 360);
}

void addSpan(fz_context* context, Collector& collector, const fz_text_span& span, fz_matrix transform, Ink ink,
             const Box& visible) {
    KnownFont& font = collector.fonts.of(span);
    const Typeface& typeface = font.typeface;
    const fz_matrix matrix = fz_concat(span.trm, transform);
    const fz_point along = span.wmode != 0 ? fz_point{-matrix.c, -matrix.d} : fz_point{matrix.a, matrix.b};
    const float stretch = std::hypot(along.x, along.y);
    const float size = typeface.em * std::abs(matrix.a * matrix.d - matrix.b * matrix.c) / stretch;
    if (!std::isnormal(size) || size > 10 * (collector.marks.width + collector.marks.height))
        return;
    // In vertical writing the glyph's origin is still at its lower left.
    const fz_point shift = span.wmode != 0 ? fz_transform_vector({0.2F, 0.88F}, matrix) : fz_point{0, 0};
    const Box page = collector.page().grown(size);
    const float shear = std::abs(matrix.a * matrix.c + matrix.b * matrix.d) / (stretch * stretch);
    Glyph glyph{.size = size,
                .tag = collector.tag,
                .angle = angleOf(along),
                .paint = typeface.type3 && ink.paint == Paint::None ? Paint::Ink : ink.paint,
                .bold = typeface.bold,
                .monospaced = typeface.monospaced,
                .italic = typeface.italic || shear > leastShear,
                .math = typeface.math,
                .coloured = ink.coloured};
    std::vector<Glyph>& glyphs = collector.marks.glyphs;
    const std::size_t first = glyphs.size();
    Box origins;
    for (int i = 0; i < span.len; ++i) {
        const fz_text_item& item = span.items[i];
        if (item.ucs < 0)
            continue;
        glyph.point = characterAt(context, font, span, i);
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
        collector.add(glyphs, glyph);
        collector.lastGlyphKept = true;
        origins.add({glyph.x, glyph.y, glyph.x, glyph.y});
    }
    // Text that is cut off only in part, as in a narrow cell of a spreadsheet, is meant to be read.
    if (!origins.grown(size).touches(visible))
        for (std::size_t i = first; i < glyphs.size(); ++i)
            glyphs[i].paint = Paint::ClippedAway;
}

void addText(fz_context* context, fz_device* device, const fz_text* text, fz_matrix transform, Ink ink) {
    Collector& collector = collectorOf(device);
    collector.lastFilled = text;
    collector.lastFilledStart = collector.marks.glyphs.size();
    for (const fz_text_span* span = text->head; span != nullptr; span = span->next)
        addSpan(context, collector, *span, transform, ink, visiblePart(context, device));
}

/// Text that is stroked after it was filled is imitation bold.
void addStrokedText(fz_context* context, fz_device* device, const fz_text* text, fz_matrix transform, Ink ink) {
    Collector& collector = collectorOf(device);
    std::vector<Glyph>& glyphs = collector.marks.glyphs;
    const std::size_t filled = collector.lastFilled == text ? collector.lastFilledStart : glyphs.size();
    const std::size_t stroked = glyphs.size();
    addText(context, device, text, transform, ink);
    if (stroked == filled || glyphs.size() - stroked != stroked - filled || glyphs[filled].x != glyphs[stroked].x ||
        glyphs[filled].y != glyphs[stroked].y)
        return;
    for (std::size_t i = filled; i < stroked; ++i) {
        glyphs[i].bold = true;
        glyphs[i].paint = std::min(glyphs[i].paint, glyphs[stroked].paint);
    }
    glyphs.resize(stroked);
}

void addFill(fz_context* context, fz_device* device, const fz_path* path, fz_matrix transform, Ink ink) {
    if (ink.paint == Paint::Ink)
        addBackdrop(context, device, fz_bound_path(context, path, nullptr, transform));
    addPath(context, device, path, transform, &ink);
}

void countClip(Collector& collector) {
    collector.full = collector.full || ++collector.clips * marksPerClip > collector.room;
    if (collector.full)
        collector.stop.request_stop();
}

fz_device* newMarkDevice(fz_context* context, Collector& collector) {
    fz_device* device = fz_new_device_of_size(context, sizeof(MarkDevice));
    reinterpret_cast<MarkDevice*>(device)->collector = &collector;
    device->fill_text = [](fz_context* c, fz_device* d, const fz_text* text, fz_matrix m, fz_colorspace* space,
                           const float* color, float alpha,
                           auto...) { addText(c, d, text, m, inkOf(c, space, color, alpha)); };
    device->clip_text = [](fz_context* c, fz_device* d, const fz_text* text, fz_matrix m, fz_rect) {
        addText(c, d, text, m, {});
    };
    device->ignore_text = [](fz_context* c, fz_device* d, const fz_text* text, fz_matrix m) {
        addText(c, d, text, m, {Paint::None});
    };
    device->stroke_text = [](fz_context* c, fz_device* d, const fz_text* text, const fz_stroke_state*, fz_matrix m,
                             fz_colorspace* space, const float* color, float alpha,
                             auto...) { addStrokedText(c, d, text, m, inkOf(c, space, color, alpha)); };
    device->fill_path = [](fz_context* c, fz_device* d, const fz_path* path, int, fz_matrix m, fz_colorspace* space,
                           const float* color, float alpha,
                           auto...) { addFill(c, d, path, m, inkOf(c, space, color, alpha)); };
    device->stroke_path = [](fz_context* c, fz_device* d, const fz_path* path, const fz_stroke_state* stroke,
                             fz_matrix m, auto...) {
        if (stroke->linewidth * fz_matrix_expansion(m) > broadStroke)
            addBackdrop(c, d, fz_bound_path(c, path, stroke, m));
        addPath(c, d, path, m, nullptr);
    };
    device->fill_shade = [](fz_context* c, fz_device* d, auto...) { addBackdrop(c, d, fz_infinite_rect); };
    device->begin_tile = [](fz_context* c, fz_device* d, auto...) {
        addBackdrop(c, d, fz_infinite_rect);
        return 0;
    };
    device->fill_image = [](fz_context* c, fz_device* d, fz_image* image, fz_matrix m, auto...) {
        addPicture(c, d, image, m);
    };
    device->fill_image_mask = [](fz_context* c, fz_device* d, fz_image* image, fz_matrix m, auto...) {
        addPicture(c, d, image, m);
    };
    device->clip_path = [](fz_context*, fz_device* d, auto...) { countClip(collectorOf(d)); };
    return device;
}

PageMarks finished(Collector& collector) {
    applyStatedTexts(collector);
    separateHiddenGlyphs(collector);
    judgeDrawnBoxes(collector);
    const auto textOf = [&](Span span) { return collapsed(validUtf8(span.of(collector.strings))); };
    for (const FoundComment& found : collector.comments)
        if (std::string text = textOf(found.text); !text.empty())
            collector.marks.comments.push_back({found.box, textOf(found.author), std::move(text)});
    return std::move(collector.marks);
}

} // namespace

PageMarks marksOf(PagedFile& file, KnownFonts& fonts, std::size_t page, const std::stop_token& stop) {
    const PageSize size = file.pageSize(page);
    Collector collector{
        .fonts = fonts, .marks = {size.width, size.height}, .room = file.context().memoryLimit() / bytesPerMark};
    const std::stop_callback relay(stop, [&] { collector.stop.request_stop(); });
    try {
        file.chargeContent(page, stop);
        const auto device =
            file.context().make(fz_drop_device, [&](fz_context* context) { return newMarkDevice(context, collector); });
        collector.marks.whole = file.play(page, device.get(), 1, collector.stop.get_token(), playForMarks);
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
    return finished(collector);
}

} // namespace chunkscope::pdf
