#pragma once

#include "core/read/office/omissions.h"
#include "core/read/office/open_document/odt_styles.h"

#include <functional>

namespace chunkscope::office {

/// Gathers the text of a `text:p` or `text:h`.
class OdtParagraph {
public:
    /// Is given each drawing, note and comment, and gives the text that stands for it.
    using Anchor = std::function<std::string(Xml element)>;

    /// `isOnBarePaper` if nothing but white paper can be behind it.
    OdtParagraph(Xml paragraph, OdtStyles& styles, Omissions& omissions, Anchor anchor, bool isOnBarePaper);

    const OdtFormat& format() const { return format_; }
    const RunText& runs() const { return runs_; }
    /// Whether it is all in a fixed-width font.
    bool looksTyped() const { return runs_.empty() ? styles_.looksTyped(format_) : !hasProportional_; }

private:
    void addContent(Xml parent, const OdtFormat& format);
    void addElement(Xml element, const OdtFormat& format);
    void addStoredText(std::string_view stored, const OdtFormat& format);
    void add(std::string_view text, const OdtFormat& format);

    OdtStyles& styles_;
    Omissions& omissions_;
    Anchor anchor_;
    const OdtFormat& format_;
    RunText runs_;
    bool isOnBarePaper_;
    /// White space in the XML counts as one space, and as none at the start.
    bool isAfterSpace_ = true;
    bool hasProportional_ = false;
    bool hasHidden_ = false;
};

} // namespace chunkscope::office
