#include "core/read/office/run_text.h"

#include "core/base/utf8.h"
#include "core/read/inline_marks.h"
#include "core/read/symbol_fonts.h"
#include "core/text/letters.h"

#include <algorithm>

namespace chunkscope::office {

namespace {

bool holdsLetter(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); at += decodeAt(text, at).size)
        if (isLetter(decodeAt(text, at).point))
            return true;
    return false;
}

} // namespace

void RunText::add(std::string_view run, const RunStyle& style) {
    if (run.empty())
        return;
    if (style.script != openStyle_.script || style.isFurniture != openStyle_.isFurniture) {
        done_ += marked();
        open_.clear();
        openStyle_ = style;
    }
    open_ += run;
    if (style.look.size <= 0 || style.isFurniture || style.script != Script::Level || !holdsLetter(run))
        return;
    bytesOfSize_[style.look.size] += run.size();
    isAllBold_ = isAllBold_ && style.look.isBold;
    isAllUnderlined_ = isAllUnderlined_ && style.look.isUnderlined;
}

Look RunText::look() const {
    const auto most = std::ranges::max_element(bytesOfSize_, {}, [](const auto& entry) { return entry.second; });
    return most == bytesOfSize_.end() ? Look() : Look{most->first, isAllBold_, isAllUnderlined_};
}

std::string RunText::marked() const {
    const Script script = openStyle_.script;
    std::string text = script == Script::Raised ? raised(open_) : script == Script::Lowered ? lowered(open_) : open_;
    return openStyle_.isFurniture ? asFurniture(text) : text;
}

std::string RunText::text() const {
    return done_ + marked();
}

std::string shownInFont(std::string_view font, std::string_view text, std::size_t& unknown) {
    if (!isSymbolFont(font))
        return std::string(text);
    std::string shown;
    for (std::size_t at = 0; at < text.size(); at += decodeAt(text, at).size) {
        const char32_t code = decodeAt(text, at).point;
        if (const char32_t sign = isSpace(code) && code < 0x80 ? code : symbolCharacter(font, code))
            appendUtf8(shown, sign);
        else
            ++unknown;
    }
    return shown;
}

std::string bulletMarker(std::string_view font, std::string_view bullet) {
    const char32_t code = bullet.empty() ? 0 : decodeAt(bullet, 0).point;
    const char32_t sign = symbolCharacter(font, code);
    // Office offers the squares with a shadow as ordinary bullets.
    const bool isOrnament = font == "Wingdings" && code < 0xF100 && code != sign && isOneOf(code & 0xFFU, U"pqr");
    std::string marker = "-";
    if (isOneOf(sign, U"☐☑☒") && !isOrnament)
        appendUtf8(marker += ' ', sign);
    return marker;
}

} // namespace chunkscope::office
