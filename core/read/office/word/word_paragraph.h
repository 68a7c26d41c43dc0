#pragma once

#include "core/read/office/word/word_fields.h"
#include "core/read/office/word/word_styles.h"

#include <functional>

namespace chunkscope::office {

/// Gathers the text of a paragraph's runs, with tracked changes accepted.
class WordParagraph {
public:
    /// Is given each drawing and each reference to a note or comment, and gives the text that stands for it.
    using Anchor = std::function<std::string(Xml element)>;

    WordParagraph(WordStyles& styles, Package& package, Anchor anchor)
        : styles_(styles), package_(package), anchor_(std::move(anchor)) {}

    /// Adds a `w:p`. Several are joined where the marks between them were deleted.
    void add(Xml paragraph, const WordFormat& format);

    const std::string& text() const { return text_; }
    /// Whether it is all in a fixed-width font.
    bool looksTyped() const { return hasTyped_ && !hasProportional_; }

private:
    void addContent(Xml parent, const WordFormat& paragraph);
    void addRun(Xml run, const WordFormat& paragraph);
    std::string runText(Xml element, const WordFormat& format);
    void appendSymbol(std::string& text, std::string_view font, char32_t code);

    WordStyles& styles_;
    Package& package_;
    Anchor anchor_;
    WordFields fields_;
    std::string text_;
    bool hasTyped_ = false;
    bool hasProportional_ = false;
    bool hasHidden_ = false;
};

} // namespace chunkscope::office
