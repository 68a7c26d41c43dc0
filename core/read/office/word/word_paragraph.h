#pragma once

#include "core/read/office/word/word_fields.h"
#include "core/read/office/word/word_styles.h"

#include <functional>

namespace chunkscope::office {

/// Gathers the text of a paragraph's runs, with tracked changes accepted.
class WordParagraph {
public:
    /// What a paragraph needs to know of the place where it stands.
    struct Surroundings {
        /// Is given each drawing and each reference to a note or comment, and gives the text that stands for it.
        std::function<std::string(Xml element)> anchor;
        /// Whether nothing but white paper can be behind the paragraph.
        std::function<bool()> isOnBarePaper;
    };

    WordParagraph(WordStyles& styles, Package& package, Surroundings surroundings)
        : styles_(styles), package_(package), surroundings_(std::move(surroundings)) {}

    /// Adds a `w:p`. Several are joined after a drop cap, and where the marks between them were deleted.
    void add(Xml paragraph, const WordFormat& format);

    std::string text() const { return text_.text(); }
    Look look() const { return text_.look(); }
    /// Whether it is all in a fixed-width font.
    bool looksTyped() const { return hasTyped_ && !hasProportional_; }

private:
    void addContent(Xml parent, const WordFormat& paragraph);
    void addRun(Xml run, const WordFormat& paragraph);
    void addRuby(Xml ruby, const WordFormat& paragraph);
    bool isInvisible(const WordFormat& run) const;
    Script scriptOf(Xml run, const WordFormat& format, const WordFormat& paragraph);
    std::optional<std::string> textOf(Xml element, const WordFormat& format);

    WordStyles& styles_;
    Package& package_;
    Surroundings surroundings_;
    WordFields fields_;
    RunText text_;
    /// The rise and the size of the last run that stood on the line, against which others are raised or lowered.
    std::optional<std::pair<int, int>> levelRun_;
    bool isInRubyReading_ = false;
    bool hasTyped_ = false;
    bool hasProportional_ = false;
    bool hasHidden_ = false;
};

} // namespace chunkscope::office
