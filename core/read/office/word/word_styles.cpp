#include "core/read/office/word/word_styles.h"

#include "core/base/utf8.h"

#include <algorithm>
#include <array>

namespace chunkscope::office {

namespace {

/// Word allows about ten styles based on each other. A longer chain is a circle.
constexpr int longestInheritance = 64;
/// Word's own bound on a font's name.
constexpr std::size_t longestFontName = 31;

bool isFixedWidth(std::optional<std::string_view> font) {
    constexpr std::array signs{"Courier", "Consol", "Menlo", "Monaco", " Code", "Typewriter", "Cascadia", "Mono "};
    return font && (font->ends_with("Mono") || std::any_of(signs.begin(), signs.end(), [&](const char* sign) {
                        return font->find(sign) != std::string_view::npos;
                    }));
}

/// Built-in styles keep their English names in every language of Word.
void applyName(WordFormat& format, std::string_view styleName) {
    constexpr std::array<std::string_view, 12> codeNames{
        "code",        "sourcecode", "codeblock",        "codelisting",      "codesample", "codesnippet",
        "codeexample", "verbatim",   "htmlpreformatted", "preformattedtext", "macro",      "macrotext"};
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
    if (std::find(codeNames.begin(), codeNames.end(), name) != codeNames.end())
        format.isCode = true;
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
}

void WordFormat::applyRunProperties(Xml properties) {
    for (const Xml property : properties) {
        const std::string_view name = property.name();
        if (name == "vanish")
            hidden = property.isOn();
        else if (name == "vertAlign")
            superscript = property.attribute("val") == "superscript";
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
    isTypewritten_ = isFixedWidth(defaultParagraph_.font ? defaultParagraph_.font : defaults_.font);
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
    return format;
}

WordFormat WordStyles::ofRun(Xml properties, const WordFormat& paragraph) {
    WordFormat format = paragraph;
    if (const Xml style = properties["rStyle"]) {
        const WordFormat& own = resolved(style.attribute("val"), 0);
        // Between styles, hiding is a toggle (ECMA-376 part 1, 17.7.3).
        format.hidden = paragraph.hidden.value_or(false) != own.hidden.value_or(false);
        format.superscript = own.superscript ? own.superscript : format.superscript;
        format.font = own.font ? own.font : format.font;
    }
    format.applyRunProperties(properties);
    return format;
}

bool WordStyles::looksTyped(const WordFormat& run) const {
    return !isTypewritten_ && isFixedWidth(run.font);
}

} // namespace chunkscope::office
