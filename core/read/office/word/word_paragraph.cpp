#include "core/read/office/word/word_paragraph.h"

#include "core/base/utf8.h"
#include "core/read/inline_marks.h"
#include "core/read/office/drawings/equation.h"
#include "core/read/symbol_fonts.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace chunkscope::office {

namespace {

/// In half points. Type of one point cannot be read.
constexpr int largestInvisibleSize = 2;
/// In half points. A run of the same size that is moved less is only aligned with its neighbours.
constexpr int leastRiseOfAnIndex = 4;
/// In bytes. A longer run of the same size that is moved is no exponent, index or mark.
constexpr std::size_t longestMovedIndex = 6;

} // namespace

void WordParagraph::add(Xml paragraph, const WordFormat& format) {
    addContent(paragraph, format);
    if (text_.empty())
        hasTyped_ = styles_.looksTyped(styles_.ofRun(paragraph["pPr"]["rPr"], format));
    if (std::exchange(hasHidden_, false))
        package_.omit(Omission::HiddenText);
}

void WordParagraph::addContent(Xml parent, const WordFormat& paragraph) {
    for (const Xml child : parent) {
        const std::string_view name = child.name();
        if (name == "r") {
            addRun(child, paragraph);
        } else if (name == "oMath" || name == "oMathPara") {
            text_.add(equationText(child));
            hasProportional_ = true;
        } else if (name == "commentRangeEnd" || name == "subDoc") {
            text_.add(surroundings_.anchor(child));
        } else if (const Xml box = name == "sdt" ? child["sdtPr"]["checkbox"] : Xml()) {
            // The control's own text may be any sign of any font.
            text_.add(checkBox(box["checked"].isOn()));
        } else if (name != "del" && name != "moveFrom" && !name.ends_with("Pr")) {
            addContent(child, paragraph); // links, insertions, content controls, simple fields, smart tags
        }
    }
}

bool WordParagraph::isInvisible(const WordFormat& run) const {
    return run.hidden.value_or(false) || (run.size > 0 && run.size <= largestInvisibleSize) ||
           (run.white.value_or(false) && !run.isShaded && !run.isFramed && surroundings_.isOnBarePaper());
}

/// Exponents are also made by moving a run and making it smaller, and whole lines are moved to align them.
Script WordParagraph::scriptOf(Xml run, const WordFormat& format, const WordFormat& paragraph) {
    if (format.script.value_or(Script::Level) != Script::Level)
        return *format.script;
    const int rise = format.rise.value_or(0);
    const int size = format.size.value_or(0);
    if (rise != 0) {
        const bool isShort = run["t"].text().size() <= longestMovedIndex;
        const bool isFar = rise >= leastRiseOfAnIndex || rise <= -leastRiseOfAnIndex;
        if (levelRun_ ? rise != levelRun_->first && (size < levelRun_->second || (isFar && isShort))
                      : size < paragraph.size && isShort)
            return rise > 0 ? Script::Raised : Script::Lowered;
    }
    if (run["t"])
        levelRun_ = {rise, size};
    return Script::Level;
}

void WordParagraph::addRun(Xml run, const WordFormat& paragraph) {
    const WordFormat format = styles_.ofRun(run["rPr"], paragraph);
    const bool isHidden = isInvisible(format);
    const bool isStruck = format.struck.value_or(false) || format.doublyStruck.value_or(false);
    const RunStyle unmoved{.isFurniture = isHidden || isStruck || isInRubyReading_};
    const RunStyle style{scriptOf(run, format, paragraph),
                         unmoved.isFurniture,
                         {static_cast<float>(format.size.value_or(0)) / 2, format.bold.value_or(false),
                          format.underlined.value_or(false)}};
    for (const Xml child : run) {
        const std::string_view name = child.name();
        if (name == "rPr")
            continue;
        if (name == "instrText") {
            fields_.addInstruction(child.text());
        } else if (name == "fldChar") {
            text_.add(fields_.mark(child, package_), unmoved);
        } else if (name == "ruby") {
            addRuby(child, paragraph);
        } else if (fields_.isInInstruction()) {
            continue;
        } else if (const std::optional<std::string> text = textOf(child, format)) {
            hasHidden_ = hasHidden_ || (isHidden && !trimmed(*text).empty());
            // Hidden white space takes no room.
            if (!format.hidden.value_or(false) || name == "t" || !trimmed(*text).empty())
                text_.add(*text, style);
        } else if (!format.hidden.value_or(false)) {
            text_.add(surroundings_.anchor(child), unmoved);
        }
    }
}

/// Furigana would break into the sentence, so they are furniture.
void WordParagraph::addRuby(Xml ruby, const WordFormat& paragraph) {
    addContent(ruby["rubyBase"], paragraph);
    const bool wasInReading = std::exchange(isInRubyReading_, true);
    text_.add("(", {.isFurniture = true});
    addContent(ruby["rt"], paragraph);
    text_.add(")", {.isFurniture = true});
    isInRubyReading_ = wasInReading;
}

/// None for an element that is no text, such as a drawing.
std::optional<std::string> WordParagraph::textOf(Xml element, const WordFormat& format) {
    const std::string_view name = element.name();
    if (name == "t") {
        std::string stored = element.text();
        std::replace_if(stored.begin(), stored.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
        if (styles_.looksTyped(format))
            hasTyped_ = true;
        else if (!trimmed(stored).empty())
            hasProportional_ = true;
        std::size_t unknown = 0;
        stored = shownInFont(format.font.value_or(""), stored, unknown);
        package_.omit(Omission::Symbol, unknown);
        return stored;
    }
    if (name == "sym") {
        const std::string_view digits = element.attribute("char");
        std::uint32_t code = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
        std::string sign;
        if (const char32_t character = symbolCharacter(element.attribute("font"), code))
            appendUtf8(sign, character);
        else
            package_.omit(Omission::Symbol);
        return sign;
    }
    if (name == "tab" || name == "ptab")
        return "\t";
    if (name == "br" || name == "cr")
        return "\n";
    if (name == "noBreakHyphen")
        return "-";
    return std::nullopt;
}

} // namespace chunkscope::office
