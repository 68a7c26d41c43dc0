#pragma once

#include "core/read/office/office.h"
#include "core/read/office/run_text.h"

#include <map>

namespace chunkscope::office {

/// The properties of a paragraph or run that bear on its text. Each is unset where nothing says anything about it.
struct WordFormat {
    /// From 0; 9 is body text.
    std::optional<int> outlineLevel;
    std::optional<int> list;
    std::optional<int> listLevel;
    /// The style that puts the paragraph in its list, by which the list may choose the level.
    std::string_view listStyle;
    /// How far styles such as "List Bullet 2" are indented, whose lists have one level each.
    int listIndent = 0;
    std::optional<bool> hidden;
    std::optional<bool> struck;
    std::optional<bool> doublyStruck;
    std::optional<Script> script;
    /// How far it is moved up, in half points.
    std::optional<int> rise;
    /// In half points.
    std::optional<int> size;
    std::optional<bool> bold;
    std::optional<bool> underlined;
    std::optional<bool> white;
    /// Whether it has a colour behind it.
    bool isShaded = false;
    std::optional<std::string_view> font;
    bool isTitle = false;
    bool isCode = false;
    /// A caption, a subtitle or an entry in the contents, which stand out and are no headings.
    bool isLabel = false;
    /// A large initial, which Word stores as a paragraph of its own.
    bool isDropCap = false;
    /// Placed anywhere on the page.
    bool isFramed = false;

    void applyParagraphProperties(Xml properties);
    void applyRunProperties(Xml properties);
};

/// A document's styles, each with what it inherits. The part must outlive it.
class WordStyles {
public:
    explicit WordStyles(Xml styles);

    /// From a `w:pPr`, its style and the document's defaults.
    WordFormat ofParagraph(Xml properties);
    /// From a `w:rPr`, its style and its paragraph.
    WordFormat ofRun(Xml properties, const WordFormat& paragraph);
    /// The list that a numbering style stands for.
    std::optional<int> listOf(std::string_view styleId) { return resolved(styleId, 0).list; }
    /// Whether the font is fixed-width, in a document whose ordinary font is not.
    bool looksTyped(const WordFormat& run) const;

private:
    const WordFormat& resolved(std::string_view id, int depth);

    std::map<std::string_view, Xml> definitions_;
    std::map<std::string_view, WordFormat> resolved_;
    WordFormat defaultParagraph_;
    WordFormat defaults_;
    bool isTypewritten_ = false;
};

} // namespace chunkscope::office
