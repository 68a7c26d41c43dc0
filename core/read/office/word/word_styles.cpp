#include "core/read/office/word/word_styles.h"

#include "core/base/utf8.h"
#include "core/read/office/code_blocks.h"

namespace chunkscope::office {

namespace {

/// Word allows about ten styles based on each other. A longer chain is a circle.
constexpr int longestInheritance = 64;
/// Word's own bound on a font's name.
constexpr std::size_t longestFontName = 31;

/// In half points: Word's size where nothing names one.
constexpr int unnamedSize = 20;

bool isColouredShading(Xml shading) {
    const std::string fill = asciiLower(shading.attribute("fill"));
    const std::string_view pattern = shading.attribute("val");
    return (!fill.empty() && fill != "auto" && fill != "ffffff") || !shading.attribute("themeFill").empty() ||
           (!pattern.empty() && pattern != "clear" && pattern != "nil");
}

template <class T>
void overrideWith(std::optional<T>& property, const std::optional<T>& own) {
    property = own ? own : property;
}

/// Between a paragraph's style and a run's, a switch is a toggle (ECMA-376 part 1, 17.7.3).
void toggleWith(std::optional<bool>& property, std::optional<bool> own) {
    property = property.value_or(false) != own.value_or(false);
}

/// Built-in styles keep their English names in every language of Word.
void applyName(WordFormat& format, std::string_view styleName) {
    std::string name = asciiLower(styleName);
    std::erase_if(name, [](char c) { return c == ' ' || c == '-' || c == '_'; });
    const int digit = !name.empty() && name.back() >= '1' && name.back() <= '9' ? name.back() - '0' : 0;
    if (digit > 0)
        name.pop_back();

    format.isTitle = name == "title" && digit == 0;
    if (name == "heading" && digit > 0)
        format.outlineLevel = digit - 1;
    if ((name == "listbullet" || name == "listnumber") && digit > 0)
        format.listIndent = digit - 1;
    if ((name == "footnotereference" || name == "endnotereference") && !format.script)
        format.script = Script::Raised;
    format.isCode = format.isCode || isCodeStyleName(name);
    format.isLabel = format.isLabel || name == "caption" || name == "subtitle" || name == "toc" ||
                     name == "tableoffigures" || name.ends_with("quote");
}

} // namespace

void WordFormat::applyParagraphProperties(Xml properties) {
    if (const auto level = properties["outlineLvl"].integer())
        outlineLevel = level;
    const Xml numbering = properties["numPr"];
    if (const auto id = numbering["numId"].integer())
        list = id;
    if (const auto level = numbering["ilvl"].integer())
        listLevel = level;
    if (const Xml frame = properties["framePr"]) {
        isFramed = true;
        isDropCap = frame.attribute("dropCap") == "drop" || frame.attribute("dropCap") == "margin";
    }
    isShaded = isShaded || isColouredShading(properties["shd"]);
}

void WordFormat::applyRunProperties(Xml properties) {
    for (const Xml property : properties) {
        const std::string_view name = property.name();
        const std::string_view value = property.attribute("val");
        if (name == "vanish")
            hidden = property.isOn();
        else if (name == "vertAlign")
            script = value == "superscript" ? Script::Raised : value == "subscript" ? Script::Lowered : Script::Level;
        else if (name == "strike")
            struck = property.isOn();
        else if (name == "dstrike")
            doublyStruck = property.isOn();
        else if (name == "position")
            rise = property.integer();
        else if (name == "sz" && property.integer())
            size = value.ends_with("pt") ? 2 * (*property.integer() % 10'000) : *property.integer();
        else if (name == "b")
            bold = property.isOn();
        else if (name == "u")
            underlined = value != "none";
        else if (name == "color")
            white = value == "FFFFFF" || value == "ffffff";
        else if (name == "shd" || name == "highlight")
            isShaded = isShaded || (name == "shd" ? isColouredShading(property) : value != "none" && value != "white");
        else if (name == "rFonts" && !property.attribute("asciiTheme").empty())
            font = "";
        else if (name == "rFonts" && !property.attribute("ascii").empty())
            font = property.attribute("ascii").substr(0, longestFontName);
    }
}

WordStyles::WordStyles(Xml styles) {
    std::string_view defaultStyle;
    for (const Xml style : styles) {
        definitions_.emplace(style.attribute("styleId"), style);
        if (style.attribute("type") == "paragraph" && style.flag("default"))
            defaultStyle = style.attribute("styleId");
    }
    definitions_.erase("");
    defaults_.applyRunProperties(styles["docDefaults"]["rPrDefault"]["rPr"]);
    defaultParagraph_ = resolved(defaultStyle, 0);
    isTypewritten_ = isFixedWidthFont(defaultParagraph_.font.value_or(defaults_.font.value_or("")));
}

const WordFormat& WordStyles::resolved(std::string_view id, int depth) {
    if (const auto known = resolved_.find(id); known != resolved_.end())
        return known->second;
    const auto found = definitions_.find(id);
    const Xml style = found == definitions_.end() ? Xml() : found->second;
    WordFormat format;
    if (style["basedOn"] && depth < longestInheritance)
        format = resolved(style["basedOn"].attribute("val"), depth + 1);
    format.applyParagraphProperties(style["pPr"]);
    format.applyRunProperties(style["rPr"]);
    if (style["pPr"]["numPr"]) {
        format.listStyle = id;
        format.listLevel = style["pPr"]["numPr"]["ilvl"].integer();
    }
    applyName(format, style["name"] ? style["name"].attribute("val") : id);
    return resolved_[id] = format;
}

WordFormat WordStyles::ofParagraph(Xml properties) {
    const Xml style = properties["pStyle"];
    WordFormat format = style ? resolved(style.attribute("val"), 0) : defaultParagraph_;
    format.applyParagraphProperties(properties);
    if (!format.font)
        format.font = defaults_.font;
    if (!format.size)
        format.size = defaults_.size.value_or(unnamedSize);
    return format;
}

WordFormat WordStyles::ofRun(Xml properties, const WordFormat& paragraph) {
    WordFormat format = paragraph;
    if (const Xml style = properties["rStyle"]) {
        const WordFormat& own = resolved(style.attribute("val"), 0);
        toggleWith(format.hidden, own.hidden);
        toggleWith(format.struck, own.struck);
        toggleWith(format.bold, own.bold);
        overrideWith(format.doublyStruck, own.doublyStruck);
        overrideWith(format.script, own.script);
        overrideWith(format.rise, own.rise);
        overrideWith(format.size, own.size);
        overrideWith(format.underlined, own.underlined);
        overrideWith(format.white, own.white);
        overrideWith(format.font, own.font);
        format.isShaded = format.isShaded || own.isShaded;
    }
    format.applyRunProperties(properties);
    return format;
}

bool WordStyles::looksTyped(const WordFormat& run) const {
    return !isTypewritten_ && isFixedWidthFont(run.font.value_or(""));
}

} // namespace chunkscope::office
