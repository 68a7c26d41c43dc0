#include "core/read/office/open_document/odt_styles.h"

#include "core/base/utf8.h"
#include "core/read/office/code_blocks.h"

#include <algorithm>
#include <charconv>

namespace chunkscope::office {

namespace {

/// A longer chain of styles based on each other is a circle.
constexpr int longestParentChain = 32;
constexpr float usualPoints = 12;
constexpr std::size_t longestStyleName = 100;

/// The number at the start of a measure such as "10.5pt" or "-33% 58%".
float leadingNumber(std::string_view measure) {
    float number = 0;
    std::from_chars(measure.data(), measure.data() + measure.size(), number);
    return number > -1e4F && number < 1e4F ? number : 0;
}

bool isColoured(Xml properties) {
    const std::string colour = asciiLower(properties.attribute("background-color"));
    const std::string_view fill = properties.attribute("fill");
    return (colour.starts_with('#') && colour != "#ffffff") || (!fill.empty() && fill != "none");
}

/// Built-in styles keep their English names in every language, with "_20_" for a space.
void applyStyleName(std::string_view styleName, OdtFormat& format) {
    std::string name = asciiLower(styleName.substr(0, longestStyleName));
    for (std::size_t at = name.find("_20_"); at != std::string::npos; at = name.find("_20_", at))
        name.erase(at, 4);
    format.isTitle = format.isTitle || name == "title";
    format.isCode = format.isCode || isCodeStyleName(name);
    format.isLabel =
        format.isLabel || name == "caption" || name == "subtitle" || name == "index" || name == "quotations";
    if (name == "subtitle" || name == "author" || name == "date")
        format.isTitle = false;
}

} // namespace

OdtStyles::OdtStyles(Xml stylesPart, Xml ownPart)
    : defaults_{.look = {usualPoints}}, outline_(stylesPart["styles"]["outline-style"]) {
    for (const Xml part : {stylesPart, ownPart}) {
        for (const Xml face : part["font-face-decls"]) {
            std::string_view family = face.attribute("font-family").substr(0, longestStyleName);
            if (family.size() > 1 && family.starts_with('\'') && family.ends_with('\''))
                family = family.substr(1, family.size() - 2);
            fontOfFace_[face.attribute("name")] = family;
        }
        for (const Xml style : part["automatic-styles"]) {
            const Xml page = style["page-layout-properties"];
            hasBackdrop_ = hasBackdrop_ || isColoured(page) || isColoured(style["drawing-page-properties"]) ||
                           !page["background-image"].attribute("href").empty() ||
                           style["graphic-properties"].attribute("run-through") == "background";
        }
    }
    for (const Xml list : {stylesPart["styles"], ownPart["automatic-styles"]}) {
        for (const Xml style : list) {
            if (style.is("default-style") && style.attribute("family") == "paragraph")
                applyProperties(style, defaults_);
            else if (style.is("style") || style.is("list-style"))
                definitions_[{style.is("style") ? style.attribute("family") : "list", style.attribute("name")}] = style;
        }
    }
    isTypewritten_ = isFixedWidthFont(ofParagraph("Standard").font);
}

void OdtStyles::applyProperties(Xml style, OdtFormat& format) const {
    const Xml text = style["text-properties"];
    const auto withValue = [&](std::string_view name, const auto& use) {
        if (const std::string_view value = text.attribute(name); !value.empty())
            use(value);
    };
    withValue("text-line-through-style", [&](std::string_view value) { format.isStruck = value != "none"; });
    withValue("text-underline-style", [&](std::string_view value) { format.look.isUnderlined = value != "none"; });
    withValue("display", [&](std::string_view value) { format.isHidden = value == "none"; });
    withValue("color", [&](std::string_view value) { format.isWhite = asciiLower(value) == "#ffffff"; });
    withValue("font-weight",
              [&](std::string_view value) { format.look.isBold = value == "bold" || leadingNumber(value) >= 600; });
    withValue("font-size", [&](std::string_view value) {
        if (value.ends_with('%'))
            format.look.size = std::min(format.look.size * leadingNumber(value) / 100, 1e4F);
        else if (value.ends_with("pt"))
            format.look.size = leadingNumber(value);
    });
    withValue("text-position", [&](std::string_view value) {
        const float rise = value.starts_with("super") ? 1 : value.starts_with("sub") ? -1 : leadingNumber(value);
        format.script = rise > 0 ? Script::Raised : rise < 0 ? Script::Lowered : Script::Level;
    });
    withValue("font-name", [&](std::string_view value) {
        const auto face = fontOfFace_.find(value);
        format.font = face != fontOfFace_.end() ? face->second : value.substr(0, longestStyleName);
    });
    format.isShaded = format.isShaded || isColoured(text) || isColoured(style["paragraph-properties"]) ||
                      isColoured(style["graphic-properties"]);
}

void OdtStyles::apply(std::string_view family, std::string_view name, OdtFormat& format, int depth) const {
    const auto found = definitions_.find({family, name});
    const Xml style = found == definitions_.end() ? Xml() : found->second;
    if (const std::string_view parent = style.attribute("parent-style-name");
        !parent.empty() && depth < longestParentChain)
        apply(family, parent, format, depth + 1);
    applyProperties(style, format);
    if (family != "paragraph")
        return;
    applyStyleName(name, format);
    // An attribute that is there and empty takes back what the parent says.
    if (style.attribute("default-outline-level").data() != nullptr)
        format.outlineLevel = style.count("default-outline-level");
    if (const std::string_view list = style.attribute("list-style-name"); list.data() != nullptr)
        format.isUnnumbered = list.empty();
}

const OdtFormat& OdtStyles::ofParagraph(std::string_view name) {
    const auto [entry, isNew] = paragraphs_.try_emplace(name, defaults_);
    if (isNew)
        apply("paragraph", name, entry->second, 0);
    return entry->second;
}

OdtFormat OdtStyles::ofSpan(std::string_view name, OdtFormat around) const {
    apply("text", name, around, 0);
    return around;
}

bool OdtStyles::looksTyped(const OdtFormat& format) const {
    return !isTypewritten_ && isFixedWidthFont(format.font);
}

Xml OdtStyles::list(std::string_view name) const {
    const auto found = definitions_.find({"list", name});
    return found == definitions_.end() ? Xml() : found->second;
}

} // namespace chunkscope::office
