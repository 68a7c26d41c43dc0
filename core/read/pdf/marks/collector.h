#pragma once

#include "core/base/span.h"
#include "core/read/pdf/marks/typeface.h"
#include "core/read/pdf/page/page_marks.h"

#include <new>
#include <stop_token>

namespace chunkscope::pdf {

struct Ink {
    Paint paint = Paint::Ink;
    bool coloured = false;
    float darkness = 1; ///< 0 for white
};

struct FilledSquare {
    Box box;
    Ink ink;
};

/// Glyphs for which the file states the text that they stand for.
struct StatedText {
    std::size_t firstGlyph = 0;
    std::size_t endGlyph = 0;
    Span text; ///< in Collector::strings
};

struct FoundComment {
    Box box;
    Span author; ///< both in Collector::strings
    Span text;
};

/// What is gathered while MuPDF plays one page. MuPDF leaves its callbacks by longjmp, so they keep every object that
/// has a destructor here and none on their stack, and they never throw.
struct Collector {
    KnownFonts& fonts;
    PageMarks marks;
    /// How many marks of one kind, or bytes of `strings`, the memory limit allows.
    std::size_t room = 0;
    std::size_t clips = 0;
    bool full = false;
    /// Stops the page when the caller asks, or when there is no more room.
    std::stop_source stop;

    /// Where something other than white was painted, so that white text shows there.
    std::vector<Box> backdrops;
    /// Small slanted figures, which tick the square that they lie in.
    std::vector<Box> ticks;
    std::vector<FilledSquare> filledSquares;
    std::vector<StatedText> statedTexts;
    std::vector<FoundComment> comments;
    /// Strings of the file, which may not be valid UTF-8.
    std::string strings;

    Tag tag; ///< of what is drawn now
    bool afterSpace = false;
    bool lastGlyphKept = false;
    const fz_text* lastFilled = nullptr;
    std::size_t lastFilledStart = 0;

    template <class Container>
    void add(Container& list, const typename Container::value_type& item) noexcept {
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

    /// Adds a box to a list that may hold `most`. Further boxes enlarge the last.
    void addCapped(std::vector<Box>& list, const Box& box, std::size_t most) noexcept {
        if (box.empty())
            return;
        if (list.size() >= most)
            list.back().add(box);
        else
            add(list, box);
    }

    Span keep(const char* text) noexcept {
        const std::size_t start = strings.size();
        for (; *text != '\0' && !full; ++text)
            add(strings, *text);
        return {start, strings.size()};
    }

    Box page() const { return {0, 0, marks.width, marks.height}; }
};

/// The device that MuPDF draws on.
struct MarkDevice {
    fz_device base;
    Collector* collector;
};

inline Collector& collectorOf(fz_device* device) {
    return *reinterpret_cast<MarkDevice*>(device)->collector;
}

inline Box boxOf(const fz_rect& rect) {
    return {rect.x0, rect.y0, rect.x1, rect.y1};
}

/// The part of the page that the present clips leave.
inline Box visiblePart(fz_context* context, fz_device* device) {
    return collectorOf(device).page().common(boxOf(fz_device_current_scissor(context, device)).grown(1));
}

} // namespace chunkscope::pdf
