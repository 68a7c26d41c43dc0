#include "core/read/office/open_document/odt_paragraph.h"

#include "core/base/utf8.h"
#include "core/read/inline_marks.h"

#include <algorithm>
#include <array>
#include <utility>

namespace chunkscope::office {

namespace {

/// One element stands for a run of spaces, so their number is bounded.
constexpr std::size_t longestSpaceRun = 200;

/// Elements whose content is not the paragraph's text: notes, comments and the shapes of drawings.
bool isAnchored(std::string_view name) {
    constexpr std::array<std::string_view, 17> names{
        "note", "annotation", "frame",    "control", "g",         "custom-shape", "rect",    "ellipse",        "circle",
        "line", "polygon",    "polyline", "path",    "connector", "caption",      "measure", "regular-polygon"};
    return std::find(names.begin(), names.end(), name) != names.end();
}

/// LibreOffice keeps Word's form fields as marks with parameters.
std::string fieldMarkText(Xml mark) {
    const std::string_view type = mark.attribute("type");
    bool isTicked = false;
    std::size_t chosen = 0;
    std::vector<std::string> entries;
    for (const Xml parameter : mark) {
        const std::string_view name = parameter.attribute("name");
        isTicked = isTicked || (name == "Checkbox_Checked" && parameter.flag("value"));
        chosen = name == "Dropdown_Selected" ? parameter.count("value") : chosen;
        if (name == "Dropdown_ListEntry")
            entries.push_back(parameter.text("value"));
    }
    return type.ends_with("FORMCHECKBOX") ? std::string(checkBox(isTicked))
           : chosen < entries.size()      ? entries[chosen]
                                          : "";
}

} // namespace

OdtParagraph::OdtParagraph(Xml paragraph, OdtStyles& styles, Omissions& omissions, Anchor anchor, bool isOnBarePaper)
    : styles_(styles), omissions_(omissions), anchor_(std::move(anchor)),
      format_(styles.ofParagraph(paragraph.attribute("style-name"))), isOnBarePaper_(isOnBarePaper) {
    OdtFormat format = format_;
    format.isHidden = format.isHidden || paragraph["hidden-paragraph"].flag("is-hidden");
    addContent(paragraph, format);
    if (hasHidden_)
        omissions_.add(Omission::HiddenText);
}

void OdtParagraph::addContent(Xml parent, const OdtFormat& format) {
    parent.visitContent([&](const std::string& stored) { addStoredText(stored, format); },
                        [&](Xml child) { addElement(child, format); });
}

void OdtParagraph::addElement(Xml element, const OdtFormat& format) {
    const std::string_view name = element.name();
    OdtFormat inner = format;
    if (name == "span") {
        addContent(element, styles_.ofSpan(element.attribute("style-name"), format));
    } else if (name == "s") {
        add(std::string(std::min(element.count("c", 1), longestSpaceRun), ' '), format);
    } else if (name == "tab" || name == "line-break") {
        add(name == "tab" ? "\t" : "\n", format);
    } else if (isAnchored(name) || name == "fieldmark" || (name == "content-control" && element.flag("checkbox"))) {
        inner.script = Script::Level;
        inner.look = {};
        add(name == "fieldmark"         ? fieldMarkText(element)
            : name == "content-control" ? std::string(checkBox(element.flag("checked")))
            : format.isHidden           ? ""
                                        : anchor_(element),
            inner);
    } else if (name == "ruby-text") {
        // Furigana would break into the sentence, so they are furniture.
        inner.isStruck = true;
        add("(" + element.text() + ")", inner);
    } else if (name == "hidden-text") {
        inner.isHidden = format.isHidden || element.flag("is-hidden");
        add(element.text("string-value"), inner);
    } else if (name != "number") {
        addContent(element, format); // links, fields, bookmarks, content controls
    }
}

void OdtParagraph::addStoredText(std::string_view stored, const OdtFormat& format) {
    std::string text;
    bool isAfterSpace = isAfterSpace_;
    for (const char c : stored) {
        const bool isWhite = c == ' ' || c == '\t' || c == '\r' || c == '\n';
        if (!isWhite || !isAfterSpace)
            text += isWhite ? ' ' : c;
        isAfterSpace = isWhite;
    }
    hasProportional_ = hasProportional_ || (!trimmed(text).empty() && !styles_.looksTyped(format));
    std::size_t unknown = 0;
    add(shownInFont(format.font, text, unknown), format);
    omissions_.add(Omission::Symbol, unknown);
    isAfterSpace_ = isAfterSpace;
}

void OdtParagraph::add(std::string_view text, const OdtFormat& format) {
    const bool isTiny = format.look.size > 0 && format.look.size <= 1;
    const bool isInvisible = format.isHidden || isTiny || (format.isWhite && !format.isShaded && isOnBarePaper_);
    hasHidden_ = hasHidden_ || (isInvisible && !trimmed(text).empty());
    isAfterSpace_ = isAfterSpace_ && text.empty();
    runs_.add(text, {format.script, isInvisible || format.isStruck, format.look});
}

} // namespace chunkscope::office
