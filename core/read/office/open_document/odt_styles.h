#pragma once

#include "core/read/office/office.h"
#include "core/read/office/run_text.h"

#include <map>

namespace chunkscope::office {

/// The properties of a paragraph or a span that bear on its text.
struct OdtFormat {
    Look look;
    Script script = Script::Level;
    std::string_view font;
    bool isStruck = false;
    bool isHidden = false;
    bool isWhite = false;
    /// Whether it has a colour behind it.
    bool isShaded = false;
    /// From 1; 0 for body text.
    std::size_t outlineLevel = 0;
    /// Whether the style keeps a heading out of the numbering of chapters.
    bool isUnnumbered = false;
    bool isTitle = false;
    bool isCode = false;
    /// A caption, a subtitle or an entry in the contents, which stand out and are no headings.
    bool isLabel = false;
};

/// The named styles of a document, and the automatic ones of one of its parts. Both must outlive it.
class OdtStyles {
public:
    OdtStyles(Xml stylesPart, Xml ownPart);

    const OdtFormat& ofParagraph(std::string_view name);
    OdtFormat ofSpan(std::string_view name, OdtFormat around) const;
    /// Whether the font is fixed-width, in a document whose ordinary font is not.
    bool looksTyped(const OdtFormat& format) const;
    /// Whether some page or frame has a colour or a picture, or lies behind the text.
    bool hasBackdrop() const { return hasBackdrop_; }

    /// A `text:list-style`.
    Xml list(std::string_view name) const;
    /// The numbering of chapters, which has the same form.
    Xml outline() const { return outline_; }

private:
    void apply(std::string_view family, std::string_view name, OdtFormat& format, int depth) const;
    void applyProperties(Xml style, OdtFormat& format) const;

    std::map<std::pair<std::string_view, std::string_view>, Xml> definitions_;
    std::map<std::string_view, std::string_view> fontOfFace_;
    std::map<std::string_view, OdtFormat> paragraphs_;
    OdtFormat defaults_;
    Xml outline_;
    bool isTypewritten_ = false;
    bool hasBackdrop_ = false;
};

} // namespace chunkscope::office
