#pragma once

#include "core/clean/clean.h"

#include <optional>
#include <span>
#include <vector>

namespace chunkscope {

/// The extracted text with each replacement written in after what it replaces, as an editor would mark up a page.
/// Without its removals it is the cleaned text; without its insertions, the extracted one.
class Redline {
public:
    /// A run of edits that touch or overlap. Its spans are in the redline's own text, the second right after the first.
    struct Mark {
        Span removed;
        Span inserted;
        /// Where `removed` starts in the extracted text.
        std::size_t source = 0;
        /// Its indexes in `Cleaned::edits`.
        Span edits;
        /// The rule of the edit that removed most.
        Rule rule = Rule::Newlines;
        RuleSet rules;

        Span whole() const { return {removed.start, inserted.end}; }
    };

    Redline(const Document& extracted, const Cleaned& cleaned, const Work& work = {});

    const Document& document() const { return document_; }
    const std::vector<Mark>& marks() const { return marks_; }
    std::span<const Mark> marksIn(Span span) const;

    /// An offset inside an insertion gives the end of what that replaces.
    std::size_t toExtracted(std::size_t offset) const;
    std::size_t fromExtracted(std::size_t offset) const;

    /// The index of the first mark, of one rule or of any, that starts at or after the offset; or of the last one that
    /// starts before it. The search goes round the text's ends.
    std::optional<std::size_t> next(std::size_t offset, std::optional<Rule> rule) const;
    std::optional<std::size_t> previous(std::size_t offset, std::optional<Rule> rule) const;

private:
    std::optional<std::size_t> search(std::size_t offset, std::optional<Rule> rule, bool forward) const;

    Document document_;
    std::vector<Mark> marks_;
};

} // namespace chunkscope
